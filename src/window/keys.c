#include "window/keys.h"

#include "window/actions.h"
#include "window/saving.h"

// clang-format off
const Binding bindings[] = {
    {"Time", "Space", "Play or pause", act_play, {{' ', 0}}, 0},
    {NULL, "← →", "Step an iteration or a merge", act_step,
     {{SDLK_RIGHT, 1}, {SDLK_LEFT, -1}}, BINDING_REPEATS},
    {NULL, "Shift ← →", "Half a step: assign, then move", act_half_step,
     {{KEY_SHIFT | SDLK_RIGHT, 1}, {KEY_SHIFT | SDLK_LEFT, -1}}, BINDING_REPEATS},
    {NULL, "Home End", "Go to the first or the last", act_jump, {{SDLK_HOME, -1}, {SDLK_END, 1}}, 0},
    {NULL, "− +", "Slower or faster", act_speed, {{'+', 1}, {'=', 1}, {'-', -1}}, 0},
    {NULL, "PgUp PgDn", "Step, from a clicker", act_step,
     {{SDLK_PAGEDOWN, 1}, {SDLK_PAGEUP, -1}}, BINDING_REPEATS},

    {"What if", "1 to 9", "Set k, or the tree's cut", act_set_k,
     {{'2', 2}, {'1', 1}, {'3', 3}, {'4', 4}, {'5', 5}, {'6', 6}, {'7', 7}, {'8', 8}, {'9', 9}}, 0},
    {NULL, "↑ ↓", "One cluster more or fewer", act_change_k,
     {{SDLK_UP, 1}, {SDLK_DOWN, -1}}, BINDING_REPEATS},
    {NULL, "R", "Next seed; with Shift, previous", act_change_seed,
     {{'r', 1}, {KEY_SHIFT | 'r', -1}}, 0},
    {NULL, "F", "Choose the features", act_pick_features, {{'f', 0}}, 0},
    {NULL, "A", "All dimensions, or after PCA", act_switch_space, {{'a', 0}}, 0},
    {NULL, "B", "Can this be better?", act_search, {{'b', 0}}, 0},
    {NULL, "Drag a centre", "Go on from there", NULL, {{0}}, 0},
    {NULL, "U, Ctrl Z", "Undo", act_undo, {{'u', 0}, {KEY_CONTROL | 'z', 0}}, 0},

    {"Look", "Drag", "Orbit; with Shift, pan", NULL, {{0}}, 0},
    {NULL, "Wheel", "Zoom", NULL, {{0}}, 0},
    {NULL, "Click the legend", "Single out a cluster", NULL, {{0}}, 0},
    {NULL, "0", "Reset the view", act_reset_view, {{'0', 0}}, 0},
    {NULL, "O", "Rotation on or off", act_turn, {{'o', 0}}, 0},
    {NULL, "C", "Colour by true class", act_show, {{'c', SHOW_CLASSES}}, 0},
    {NULL, "L", "Lines from points to centres", act_show, {{'l', SHOW_SPOKES}}, 0},
    {NULL, "P", "Trails of the centres", act_show, {{'p', SHOW_TRAILS}}, 0},
    {NULL, "V", "PCA loading arrows", act_show, {{'v', SHOW_LOADINGS}}, 0},
    {NULL, "D", "Dark or light", act_theme, {{'d', 0}}, BINDING_ALWAYS},
    {NULL, "F11", "Full screen", act_full_screen, {{SDLK_F11, 0}}, BINDING_ALWAYS},

    {"Pages", "K", "Which k? A click opens one", act_page, {{'k', PAGE_SWEEP}}, 0},
    {NULL, "T", "The tree, or back", act_page, {{'t', PAGE_TREE}}, 0},
    {NULL, "M", "The tree's next linkage", act_next_linkage, {{'m', 0}}, 0},
    {NULL, "Enter", "Start k-means from the cut", act_start_from_cut,
     {{SDLK_RETURN, 0}, {SDLK_KP_ENTER, 0}}, 0},

    {"Keep", "E", "Export the video", act_save, {{'e', SAVE_FILM}}, 0},
    {NULL, "S", "Save a PNG", act_save, {{'s', SAVE_PICTURE}, {KEY_CONTROL | 's', SAVE_PICTURE}}, 0},
    {NULL, "Ctrl C", "Copy the command line", act_copy_command, {{KEY_CONTROL | 'c', 0}}, 0},

    {"Window", "Drop a file", "Open it", NULL, {{0}}, 0},
    {NULL, "?", "List the keys", act_help, {{'?', 0}, {'h', 0}, {SDLK_F1, 0}}, BINDING_ALWAYS},
    {NULL, "Esc", "Close or cancel", act_escape, {{SDLK_ESCAPE, 0}}, BINDING_ALWAYS},
    {NULL, "Q", "Quit", act_quit, {{'q', 0}, {KEY_CONTROL | 'q', 0}}, BINDING_ALWAYS},
};
// clang-format on

const size_t binding_count = G_N_ELEMENTS(bindings);

static const Stroke *find(SDL_Keycode key, const Binding **binding)
{
    for (*binding = bindings; *binding < bindings + binding_count; ++*binding)
        for (size_t i = 0; i < MOST_STROKES; i++)
            if ((*binding)->strokes[i].key == key && key != 0)
                return &(*binding)->strokes[i];
    return NULL;
}

void keys_press(App *app, SDL_Keycode key, bool repeated)
{
    const Binding *binding = NULL;
    const Stroke *stroke = find(key, &binding);
    if (!stroke)
        stroke = find(key & ~KEY_SHIFT, &binding);
    if (!stroke || (repeated && !(binding->flags & BINDING_REPEATS)))
        return;
    if (!app->sheet.study && !(binding->flags & BINDING_ALWAYS))
        return;
    if (app->overlay == OVERLAY_HELP && !(binding->flags & BINDING_ALWAYS))
        app->overlay = OVERLAY_NONE;
    binding->action(app, stroke->argument);
}
