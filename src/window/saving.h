// Exporting and saving from the window, one file at a time and in the background.
#pragma once

#include "window/app.h"

typedef enum { SAVE_FILM, SAVE_PICTURE, SAVE_ROWS, SAVE_TABLE } SaveKind;

// act_save takes the page as it is now. If the file exists it asks first, and this is the yes.
void saving_replace(App *app);

// Reports the end of the work, if it has ended.
void saving_poll(App *app);

// `saving` may be NULL.
bool saving_is_running(const Saving *saving);

const char *saving_name(const Saving *saving);
Job *saving_job(Saving *saving);

// Cancels it and waits, leaving no file.
void saving_free(Saving *saving);
