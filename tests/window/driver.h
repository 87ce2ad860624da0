// The app with no display, driven as the loop would drive it.
#pragma once

#include "../scene/fixture.h"
#include "method/kmeans/kmeans.h"
#include "window/input/input.h"

typedef struct {
    Recipe recipe;
    WindowOptions options;
    App app;
    DrawList *list;
} Driver;

// Paused on the diabetes data, with exports going to the current folder.
void driver_set_up(Driver *driver);
void driver_tear_down(Driver *driver);

// Lets time pass until nothing is being computed or written and no step glides, then draws.
void driver_settle(Driver *driver);

void driver_key(Driver *driver, SDL_Keycode key);
void driver_type(Driver *driver, const char *text);
void driver_drag(Driver *driver, Point from, Point to);

// Clicks the last text drawn that is exactly `text`.
void driver_click_text(Driver *driver, const char *text);

const Run *driver_run(const Driver *driver);
Viewport driver_viewport(const Driver *driver);

// Defines a test whose body has `driver`.
#define DRIVER_TEST(name)                    \
    static void name##_body(Driver *driver); \
    static void name(void)                   \
    {                                        \
        Driver driver;                       \
        driver_set_up(&driver);              \
        name##_body(&driver);                \
        driver_tear_down(&driver);           \
    }                                        \
    static void name##_body(Driver *driver)
