#include "window/input/input.h"

#include "window/actions.h"

#include <SDL_keyboard.h>

// clang-format off
const Binding bindings[] = {
    {.group = "For a lecture", .keys = "Space", .help = "Play or pause", .action = act_play,
     .strokes = {{' ', 0}}},
    {.keys = "← →", .help = "Step an iteration, wave or merge", .action = act_step,
     .strokes = {{SDLK_RIGHT, 1}, {SDLK_LEFT, -1}}, .flags = BINDING_REPEATS},
    {.keys = "PgUp PgDn", .help = "Half a step, as Shift ← → do", .action = act_half_step,
     .strokes = {{SDLK_PAGEDOWN, 1}, {SDLK_PAGEUP, -1}, {KEY_SHIFT | SDLK_RIGHT, 1},
                 {KEY_SHIFT | SDLK_LEFT, -1}}, .flags = BINDING_REPEATS},
    {.keys = "Home End", .help = "Go to the first or the last", .action = act_jump,
     .strokes = {{SDLK_HOME, -1}, {SDLK_END, 1}}},
    {.keys = "1 to 9", .help = "Set k, or the tree's cut", .action = act_set_k,
     .strokes = {{'2', 2}, {'1', 1}, {'3', 3}, {'4', 4}, {'5', 5}, {'6', 6}, {'7', 7}, {'8', 8},
                 {'9', 9}}},
    {.keys = "R", .help = "Next seed; with Shift, previous", .action = act_change_seed,
     .strokes = {{'r', 1}, {KEY_SHIFT | 'r', -1}}},
    {.keys = "N", .help = "Next method; with Shift, previous", .action = act_next_method,
     .strokes = {{'n', 1}, {KEY_SHIFT | 'n', -1}}},
    {.keys = "U", .help = "Undo; with Shift, redo", .action = act_undo,
     .strokes = {{'u', -1}, {KEY_SHIFT | 'u', 1}, {KEY_CONTROL | 'z', -1}, {KEY_CONTROL | 'y', 1},
                 {KEY_CONTROL | KEY_SHIFT | 'z', 1}}},

    {.group = "What if", .keys = "Drag a centre", .help = "Go on from there"},
    {.keys = "↑ ↓", .help = "Change k, or DBSCAN's eps", .action = act_change_k,
     .strokes = {{SDLK_UP, 1}, {SDLK_DOWN, -1}}, .flags = BINDING_REPEATS},
    {.keys = "Shift ↑ ↓", .help = "Change DBSCAN's min-rows", .action = act_step_setting,
     .strokes = {{KEY_SHIFT | SDLK_UP, 2}, {KEY_SHIFT | SDLK_DOWN, -2}}, .flags = BINDING_REPEATS},
    {.keys = "F", .help = "Choose the features", .action = act_pick_features,
     .strokes = {{'f', 0}}},
    {.keys = "A", .help = "All dimensions, or after PCA", .action = act_switch_space,
     .strokes = {{'a', SPACE_PCA}}},
    {.keys = "B", .help = "Can this be better?", .action = act_search, .strokes = {{'b', 0}}},
    {.keys = "T", .help = "The tree, or back", .action = act_tree, .strokes = {{'t', 0}}},
    {.keys = "M", .help = "The tree's next linkage", .action = act_next_linkage,
     .strokes = {{'m', 0}}},
    {.keys = "Enter", .help = "Start k-means from the cut", .action = act_start_from_cut,
     .strokes = {{SDLK_RETURN, 0}}},

    {.group = "Look", .keys = "Drag", .help = "Orbit; with Shift, pan"},
    {.keys = "Wheel", .help = "Zoom"},
    {.keys = "Click the legend", .help = "Single out a cluster"},
    {.keys = "J", .help = "Standardising and PCA first", .action = act_intro,
     .strokes = {{'j', 0}}},
    {.keys = "0", .help = "Reset the view", .action = act_reset_view, .strokes = {{'0', 0}}},
    {.keys = "O", .help = "Rotation on or off", .action = act_turn, .strokes = {{'o', 0}}},
    {.keys = "Z", .help = "Flat, or a box", .action = act_flatten, .strokes = {{'z', 0}}},
    {.keys = "X", .help = "Stretch the axes to fill", .action = act_show,
     .strokes = {{'x', SHOW_STRETCHED}}},
    {.keys = "C", .help = "Colour by true class", .action = act_show,
     .strokes = {{'c', SHOW_CLASSES}}},
    {.keys = "L", .help = "Lines from points to centres", .action = act_show,
     .strokes = {{'l', SHOW_SPOKES}}},
    {.keys = "P", .help = "Trails of the centres", .action = act_show,
     .strokes = {{'p', SHOW_TRAILS}}},
    {.keys = "V", .help = "PCA loading arrows", .action = act_show,
     .strokes = {{'v', SHOW_LOADINGS}}},
    {.keys = "G", .help = "The tree's heat map", .action = act_heat_map, .strokes = {{'g', 0}}},
    {.keys = "/", .help = "Find a row by its name", .action = act_find_row,
     .strokes = {{'/', 0}, {KEY_CONTROL | 'f', 0}}},
    {.keys = "D", .help = "Dark or light", .action = act_theme, .strokes = {{'d', 0}},
     .flags = BINDING_ALWAYS},
    {.keys = "F11", .help = "Full screen", .action = act_full_screen, .strokes = {{SDLK_F11, 0}},
     .flags = BINDING_ALWAYS},

    {.group = "Pages", .keys = "K", .help = "Which k? A click opens one", .action = act_page,
     .strokes = {{'k', PAGE_SWEEP}}},
    {.keys = "I", .help = "The result, explained", .action = act_page,
     .strokes = {{'i', PAGE_RESULT}}},
    {.keys = "Shift I", .help = "Find clusters", .action = act_find_clusters,
     .strokes = {{KEY_SHIFT | 'i', 0}}},
    {.keys = "W", .help = "Compare side by side, or back", .action = act_page,
     .strokes = {{'w', PAGE_COMPARE}}},
    {.keys = "Y", .help = "What the comparison varies", .action = act_next_vary,
     .strokes = {{'y', 1}, {KEY_SHIFT | 'y', -1}}},

    {.group = "Keep", .keys = "E", .help = "Export the video", .action = act_save,
     .strokes = {{'e', SAVE_AVI}}},
    {.keys = "S", .help = "Save a PNG", .action = act_save,
     .strokes = {{'s', SAVE_PNG}, {KEY_CONTROL | 's', SAVE_PNG}}},
    {.keys = "Shift S", .help = "Save the result's table", .action = act_save,
     .strokes = {{KEY_SHIFT | 's', SAVE_TABLE}}},
    {.keys = "Ctrl Shift S", .help = "Save painted or pasted rows", .action = act_save,
     .strokes = {{KEY_CONTROL | KEY_SHIFT | 's', SAVE_ROWS}}},
    {.keys = "Ctrl C", .help = "Copy the command line", .action = act_copy_command,
     .strokes = {{KEY_CONTROL | 'c', 0}}},

    {.group = "Data", .keys = "Ctrl O", .help = "Open a file, or drop one here", .action = act_browse,
     .strokes = {{KEY_CONTROL | 'o', BROWSE_FILE}}},
    {.keys = "Ctrl V", .help = "Paste cells", .action = act_paste,
     .strokes = {{KEY_CONTROL | 'v', 0}}},
    {.keys = "Ctrl N", .help = "Paint on an empty plot", .action = act_empty_plot,
     .strokes = {{KEY_CONTROL | 'n', 0}}},
    {.keys = "Ctrl P", .help = "Paint on these rows, or stop", .action = act_paint,
     .strokes = {{KEY_CONTROL | 'p', 0}}},
    {.keys = "Tab", .help = "Next painting tool", .action = act_next_tool,
     .strokes = {{SDLK_TAB, 1}, {KEY_SHIFT | SDLK_TAB, -1}}},

    {.group = "Window", .keys = "F10", .help = "The menus, with the arrows", .action = act_menu,
     .strokes = {{SDLK_F10, MENU_DATA}}},
    {.keys = "− +", .help = "Play slower or faster", .action = act_speed,
     .strokes = {{'+', 1}, {'=', 1}, {'-', -1}}},
    {.keys = "?", .help = "List the keys", .action = act_help,
     .strokes = {{'?', 0}, {'h', 0}, {SDLK_F1, 0}}, .flags = BINDING_ALWAYS},
    {.keys = "Esc", .help = "Close or cancel", .action = act_escape, .strokes = {{SDLK_ESCAPE, 0}},
     .flags = BINDING_ALWAYS},
    {.keys = "Q", .help = "Quit", .action = act_quit, .strokes = {{'q', 0}, {KEY_CONTROL | 'q', 0}},
     .flags = BINDING_ALWAYS},
};
// clang-format on

const size_t binding_count = G_N_ELEMENTS(bindings);

static const Keystroke *find(SDL_Keycode key, const Binding **binding)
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
    const Keystroke *stroke = find(key, &binding);
    if (!stroke)
        stroke = find(key & ~KEY_SHIFT, &binding);
    if (!stroke || (repeated && !(binding->flags & BINDING_REPEATS)))
        return;
    if (!app->shown.computation && !(binding->flags & BINDING_ALWAYS))
        return;
    if (app->overlay == OVERLAY_HELP && !(binding->flags & BINDING_ALWAYS))
        app->overlay = OVERLAY_NONE;
    binding->action(app, stroke->argument);
}

ShortText keys_name(Action action, int argument)
{
    ShortText name = {""};
    for (const Binding *binding = bindings; binding < bindings + binding_count; binding++) {
        for (size_t i = 0; binding->action == action && i < MOST_STROKES; i++) {
            SDL_Keycode key = binding->strokes[i].key;
            if (key == 0 || binding->strokes[i].argument != argument)
                continue;
            name = text_short("%s%s%s", key & KEY_CONTROL ? "Ctrl " : "",
                              key & KEY_SHIFT ? "Shift " : "",
                              SDL_GetKeyName(key & ~(KEY_CONTROL | KEY_SHIFT)));
            return name;
        }
    }
    return name;
}
