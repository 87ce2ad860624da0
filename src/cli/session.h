// The steps that commands share, each with its progress bar, notices and time.
#pragma once

#include "cli/grouping.h"
#include "cli/request.h"

typedef enum { STAGE_READ, STAGE_PREPARE, STAGE_CLUSTER, STAGE_WRITE, STAGE_COUNT } Stage;

extern const char *const stage_names[STAGE_COUNT];

typedef struct {
    const Request *request;
    Job *job;
    Table *table;       // once read
    GPtrArray *claims;  // the files that will be written
    GHashTable *said;   // notices, so that none is repeated
    gint64 lap_started; // in microseconds
    double seconds[STAGE_COUNT];
    size_t frames; // that have been exported
} Session;

// session.c
Session session_new(const Request *request, Job *job);
void session_clear(Session *session);

// Counts the time since the last lap towards `stage`.
void session_lap(Session *session, Stage stage);
void session_print_timing(const Session *session);

// Reads the file, and claims the CSV files that the request names.
bool session_read(Session *session, GError **error);

// `features` is a list as for -f.
Dataset *session_choose(Session *session, const char *features, GError **error);
Space *session_prepare(Session *session, Dataset *dataset, GError **error);

// Those three steps, for a command with one list of features. If it draws a picture, that is
// claimed under the command's name, and `picture` is set to its path.
Space *session_open(Session *session, const char **picture, GError **error);

// A run that has ended.
Run *session_cluster(Session *session, const Space *space, size_t k, GError **error);

// outputs.c

// Makes the folder that -o names, if it names one.
bool output_make_folder(const Request *request, GError **error);

// Makes sure, before any long work, that `path` can be written and is no other output. Asks at a
// terminal before agreeing to replace a file.
bool session_claim(Session *session, const char *path, GError **error);

// Claims where -o sends a picture whose own name is `name`, and returns the path, interned.
const char *session_claim_picture(Session *session, const char *name, GError **error);

// Both write what has been claimed.
bool session_write_film(Session *session, const Film *film, const char *path, GError **error);
bool session_write_csv(Session *session, const Grouping *grouping, GError **error);

// Puts a written picture's path on stdout, or on stderr if stdout is for a program to read.
void session_announce(const Session *session, const char *path);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Session, session_clear)
