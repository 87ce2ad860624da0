"""Another program's use of the clipboard, until it is ended.

It holds the text given, or else prints the clipboard for each line of its input.
"""

import ctypes
import sys

INIT_VIDEO = 0x20
HIDDEN = 0x8

sdl = ctypes.CDLL("libSDL2-2.0.so.0")
sdl.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")
sdl.SDL_Init(INIT_VIDEO)
sdl.SDL_CreateWindow(b"clipboard", 0, 0, 1, 1, HIDDEN)
if len(sys.argv) > 1:
    sdl.SDL_SetClipboardText(sys.argv[1].encode())
    print("held", flush=True)
    while True:
        sdl.SDL_WaitEventTimeout(ctypes.create_string_buffer(64), 20)
sdl.SDL_GetClipboardText.restype = ctypes.c_char_p
for _ in sys.stdin:
    sdl.SDL_PumpEvents()  # sdl2-compat learns of a new owner only from its events
    print(sdl.SDL_GetClipboardText().decode(), flush=True)
