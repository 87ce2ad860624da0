// kreel check --answer FOLDER: a line of CSV for each answer of a class.
#include "cli/commands/commands.h"

#include "cli/csv.h"
#include "report/console.h"
#include "task/check/diagnosis.h"

// Appends paths from `root`. A course's web site often gives each student a folder.
static bool list_files(const char *root, const char *below, GPtrArray *paths, GError **error)
{
    g_autofree char *folder = g_build_filename(root, below, NULL);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(below, name, NULL);
        g_autofree char *whole = g_build_filename(root, path, NULL);
        if (*name == '.')
            continue;
        if (g_file_test(whole, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(paths, g_steal_pointer(&path));
        else if (!g_file_test(whole, G_FILE_TEST_IS_SYMLINK))
            list_files(root, path, paths, NULL);
    }
    return entries != NULL;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void mark(const char *folder, const char *name, const Analysis *analysis, Job *job,
                 GString *line)
{
    job_describe(job, g_intern_string(name));
    PROGRESS_SCOPE(job);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) fault = NULL;
    g_autoptr(Diagnosis) diagnosis =
        diagnosis_new(analysis->fit.space, &analysis->recipe, path, job, &fault);
    g_autofree char *causes = diagnosis ? account_names(diagnosis_account(diagnosis)) : NULL;
    g_autofree char *headline = diagnosis ? diagnosis_headline(diagnosis) : NULL;
    g_autofree char *description = diagnosis ? diagnosis_describe(diagnosis) : NULL;
    g_autofree char *message =
        diagnosis ? g_strjoin(". ", headline, description, NULL) : text_printable(fault->message);
    g_autofree char *shown = g_filename_display_name(name);
    csv_append_text(line, shown);
    g_string_append_printf(line, ",%s,%s,",
                           diagnosis && diagnosis_is_right(diagnosis) ? "yes" : "no",
                           diagnosis ? VERDICT_NAMES[diagnosis->verdict] : "unreadable");
    csv_append_text(line, causes ? causes : "");
    csv_append_text(g_string_append_c(line, ','), message);
}

bool command_mark(CommandContext *context, GError **error)
{
    const Arguments *arguments = context->arguments;
    if (arguments->json || arguments->output)
        return refuse(error, "a folder of answers gives CSV; --json and -o are for one answer");
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    if (!list_files(arguments->task_options.answer, "", names, error))
        return false;
    if (names->len == 0)
        return fail(error, "the folder %s has no files", arguments->task_options.answer);
    g_autoptr(Analysis) analysis = context_open(context, &arguments->recipe, error);
    if (!analysis || !context_advance(context, analysis, STAGE_START, error))
        return false;
    g_ptr_array_sort(names, compare_paths);
    puts("file,right,verdict,causes,message");
    Job *all = job_stage(context->job, PREPARED_SHARE * context_work_share(context), 1, NULL);
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GString) line = g_string_new(NULL);
        mark(arguments->task_options.answer, names->pdata[i], analysis,
             job_part(all, (double)i / names->len, (i + 1.0) / names->len), line);
        puts(line->str);
    }
    context_lap(context, LAP_CLUSTER);
    return true;
}
