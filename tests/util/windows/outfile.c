#include "../saving.h"

#include "table/table.h"
#include "util/windows/win32.h"

static void test_never_replaces_an_input(void)
{
    write_text("данные.csv", "data");
    write_text("other.csv", "data");
    g_assert_true(CreateHardLinkW(L"hard", L"данные.csv", NULL));
    g_assert_nonnull(g_freopen("данные.csv", "rb", stdin));
    const char *names[] = {"данные.csv", "ДАННЫЕ.CSV", ".\\данные.csv", "данные.csv.", "hard"};
    assert_no_name_replaces_the_input(names, G_N_ELEMENTS(names));
    save("other.csv", (OutFileRules){.replace = true, .inputs = (const char *[]){names[0], NULL}});
    fclose(stdin);
}

static void test_a_file_that_is_open_elsewhere_is_refused_at_once(void)
{
    write_text("out", "old");
    FILE *spreadsheet = g_fopen("out", "rb");
    assert_refused("out", REPLACE, ERROR_FAILED, "another program has it open");
    fclose(spreadsheet);
}

static void test_a_workbook_that_is_held_is_to_be_closed(void)
{
    write_text("book", "1,2");
    HANDLE excel = CreateFileW(L"book", GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(table_read("book", &(TableOptions){0}, NULL, &error));
    g_assert_nonnull(strstr(error->message, "close it there"));
    CloseHandle(excel);
}

static void test_respects_write_protection(void)
{
    write_text("out", "old");
    g_assert_true(SetFileAttributesW(L"out", FILE_ATTRIBUTE_READONLY));
    assert_refused("out", REPLACE, ERROR_FAILED, "denied");
    g_assert_true(SetFileAttributesW(L"out", FILE_ATTRIBUTE_NORMAL));
}

static void test_reserved_names_make_no_file(void)
{
    assert_refused("run:1.avi", KEEP, ERROR_FAILED, "does not allow such a name");
    assert_refused("why?.png", KEEP, ERROR_FAILED, "does not allow such a name");
    assert_refused("COM1", REPLACE, ERROR_FAILED, "a device");
    save("nul", KEEP);
    g_assert_cmpint(count_entries(), ==, 0);
}

static void test_a_pipe_is_sent_the_bytes(void)
{
    const char *name = "\\\\.\\pipe\\kreel-test";
    HANDLE pipe = CreateNamedPipeA(name, PIPE_ACCESS_INBOUND, PIPE_TYPE_BYTE, 1, 0, 64, 0, NULL);
    save(name, KEEP);
    char text[8] = "";
    g_assert_true(ReadFile(pipe, text, sizeof text, &(DWORD){0}, NULL));
    g_assert_cmpstr(text, ==, "new");
    CloseHandle(pipe);
}

static void test_an_open_file_can_be_abandoned(void)
{
    OutFile *file = start("out", KEEP);
    outfile_abandon_all();
    g_assert_cmpint(count_entries(), ==, 0);
    outfile_free(file);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/outfile/never-replaces-an-input", test_never_replaces_an_input);
    scratch_test_add("/outfile/a-file-that-is-open-elsewhere-is-refused-at-once",
                     test_a_file_that_is_open_elsewhere_is_refused_at_once);
    scratch_test_add("/outfile/a-workbook-that-is-held-is-to-be-closed",
                     test_a_workbook_that_is_held_is_to_be_closed);
    scratch_test_add("/outfile/respects-write-protection", test_respects_write_protection);
    scratch_test_add("/outfile/reserved-names-make-no-file", test_reserved_names_make_no_file);
    scratch_test_add("/outfile/a-pipe-is-sent-the-bytes", test_a_pipe_is_sent_the_bytes);
    scratch_test_add("/outfile/an-open-file-can-be-abandoned", test_an_open_file_can_be_abandoned);
    return g_test_run();
}
