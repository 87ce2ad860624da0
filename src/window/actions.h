// What keys and buttons do. Each is an Action, called only while a page is on screen unless its
// binding says otherwise.
#pragma once

#include "window/app.h"

// Time: time.c. A direction is 1 or -1.
void act_play(App *app, int unused);
void act_step(App *app, int direction);
void act_half_step(App *app, int direction);
void act_jump(App *app, int direction);
void act_intro(App *app, int unused);
void act_speed(App *app, int direction);

// What if: recipe.c.
void act_set_k(App *app, int k);
void act_change_k(App *app, int direction);
void act_step_setting(App *app, int which); // the first (1) or second (2); negative goes down
void act_set_method(App *app, int place);   // in the table
void set_method(App *app, const Method *method);
void act_next_method(App *app, int direction);
void act_change_seed(App *app, int direction);
void act_switch_space(App *app, int kind); // to that SpaceKind, or from it to all dimensions
void act_search(App *app, int unused);
void act_find_clusters(App *app, int unused);
void act_next_vary(App *app, int direction);
void act_page(App *app, int page);
void act_show_page(App *app, int page);

// Data: data.c.
void act_open_sample(App *app, int index);
void act_paste(App *app, int unused); // the display answers with input_paste
void open_pasted(App *app, const char *text);
void open_file(App *app, const char *path);
void act_remedy(App *app, int which);

// controls/ and dialogs/
void act_browse(App *app, int kind);
void act_menu(App *app, int menu);

// paint/
void act_paint(App *app, int unused);
void act_empty_plot(App *app, int unused);
void act_open_unsaved(App *app, int index);
void act_tool(App *app, int tool);
void act_next_tool(App *app, int direction);

// finder.c, picker.c, saving.c and undo.c
void act_find_row(App *app, int unused);
void act_pick_features(App *app, int unused);
void act_save(App *app, int kind);
void act_undo(App *app, int direction); // 1 redoes

// tree.c
void act_tree(App *app, int unused);
void act_set_linkage(App *app, int linkage);
void act_next_linkage(App *app, int unused);
void act_heat_map(App *app, int unused);
void act_start_from_cut(App *app, int unused);

// The view and the window itself: view.c.
typedef enum { SHOW_CLASSES, SHOW_SPOKES, SHOW_TRAILS, SHOW_LOADINGS, SHOW_STRETCHED } Showing;
void act_show(App *app, int showing);
void act_flatten(App *app, int unused);
void act_turn(App *app, int unused);
void act_reset_view(App *app, int unused);
void act_theme(App *app, int unused);
void act_full_screen(App *app, int unused);
void act_answer(App *app, int yes);
void act_copy_command(App *app, int unused);
void act_help(App *app, int unused);
void act_escape(App *app, int unused);
void act_quit(App *app, int unused);

// Whether the action is a switch, and is on.
bool action_is_on(const App *app, Action action, int argument);

// Whether it is a switch for something that the page cannot show.
bool action_is_blocked(const App *app, Action action, int argument);

// Exporting and saving from the window, one file at a time and in the background.

// The films come first.
typedef enum {
    SAVE_AVI,
    SAVE_MP4,
    SAVE_GIF,
    SAVE_HTML,
    SAVE_PNG,
    SAVE_SVG,
    SAVE_ROWS,
    SAVE_TABLE
} SaveKind;

struct Saving {
    SaveKind kind;
    Frame frame;
    char *name;
    Encoding encoding;
    FilmFormat format;
    int threads;

    OutFile *file;
    GThread *thread; // NULL while the question is open
    Job job;
    GError *error;
    atomic_bool ended;
};

// Why the page cannot be saved in that way, or NULL.
const char *saving_obstacle(const App *app, SaveKind kind);

// Of what act_save has taken. Unless it is to `replace` a file that exists, it asks first.
void saving_start(App *app, bool replace);

// Reports the end of the work, if it has ended.
void saving_poll(App *app);

// `saving` may be NULL.
bool saving_is_running(const Saving *saving);

// Cancels it and waits, leaving no file.
void saving_free(Saving *saving);

// The steps of undo.

GArray *undo_steps_new(void);

// Notes how the present step was left, and goes to the one that was asked for, or else to a new
// one.
void undo_move_on(UndoList *undo, const PageState *left);

// If a table that is no longer shown holds much memory, going back to it reads its file again.
void undo_release_if_large(UndoList *undo, const Table *table);
