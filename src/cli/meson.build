sources += files()
