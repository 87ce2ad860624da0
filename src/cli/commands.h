#pragma once

#include "cli/session.h"

// Does what the request asks, with one of the functions below or the window.
bool command_perform(const Request *request, Job *job, GError **error);

bool command_run(Session *session, GError **error);
bool command_export(Session *session, GError **error);
bool command_tree(Session *session, GError **error);
