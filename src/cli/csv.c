#include "cli/csv.h"

#include "method/profile.h"
#include "method/start.h"
#include "util/text.h"

#include <math.h>
#include <string.h>

enum { BLOCK_ROWS = 8192 };

// A number such as -1.5 starts like a formula, but is harmless.
static bool looks_like_formula(const char *name)
{
    const char *start = name + strspn(name, " \t\r\n");
    if (!*start || !strchr("=+-@", *start))
        return false;
    char *end = NULL;
    return !isfinite(g_ascii_strtod(name, &end)) || *end || strpbrk(name, "xX");
}

void csv_append_text(GString *out, const char *name)
{
    g_string_append(out, looks_like_formula(name) ? "\"'" : "\"");
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        if (*at == '"')
            g_string_append_c(out, '"');
        // A control code would act on the terminal that shows the file.
        bool control = text_is_control(g_utf8_get_char(at)) && !g_ascii_isspace(*at);
        g_string_append_len(out, control ? " " : at, control ? 1 : g_utf8_next_char(at) - at);
    }
    g_string_append_c(out, '"');
}

// With the comma after it.
static void append_count(GString *text, size_t count)
{
    char cell[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_len(text, cell, g_snprintf(cell, sizeof cell, "%zu,", count));
}

static void append_assignment(GString *text, const Analysis *analysis, size_t row)
{
    Matrix points = analysis->fit.space->points;
    size_t cluster = analysis->result->labels[row];
    if (cluster == analysis->result->k) {
        append_count(text, 0); // noise, which has no centre to be distant from
        return;
    }
    double square = squared_distance(
        matrix_row(points, row), matrix_row(analysis->result->centres, cluster), points.columns);
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    append_count(text, cluster + 1);
    g_string_append(text, g_ascii_formatd(number, sizeof number, "%.10g", sqrt(square)));
}

static void format_rows(const Analysis *analysis, size_t first, size_t end, GString *text)
{
    const Dataset *dataset = analysis->dataset;
    g_autoptr(GString) name = g_string_new("");
    size_t row = first_row_from(dataset, first);
    g_string_truncate(text, 0);
    for (size_t table_row = first; table_row < end; table_row++) {
        append_count(text, table_row + 1);
        if (dataset->table->row_names) {
            table_append_row_name(dataset->table, table_row, g_string_truncate(name, 0));
            csv_append_text(text, name->str);
            g_string_append_c(text, ',');
        }
        if (row < dataset->values.rows && dataset_table_row(dataset, row) == table_row)
            append_assignment(text, analysis, row++);
        else
            g_string_append_c(text, ',');
        g_string_append_c(text, '\n');
    }
}

bool csv_write_assignments(const Analysis *analysis, FILE *stream, Job *job, GError **error)
{
    const Table *table = analysis->dataset->table;
    size_t rows = table->values.rows;
    fprintf(stream, "row,%scluster,distance\n", table->row_names ? "name," : "");
#pragma omp parallel if (rows > BLOCK_ROWS)
    {
        g_autoptr(GString) text = g_string_new("");
        // One thread writes its block while the others format theirs.
#pragma omp for ordered schedule(dynamic)
        for (size_t first = 0; first < rows; first += BLOCK_ROWS) {
            if (job_cancelled(job))
                continue;
            format_rows(analysis, first, MIN(first + BLOCK_ROWS, rows), text);
#pragma omp ordered
            {
                fwrite(text->str, 1, text->len, stream);
                job_report(job, first, rows);
            }
        }
    }
    return job_continues(job, error);
}

void csv_write_centres(const Analysis *analysis, FILE *stream)
{
    const Dataset *dataset = analysis->dataset;
    size_t features = dataset->values.columns;
    g_autoptr(GString) header = g_string_new("cluster");
    for (size_t i = 0; i < features; i++)
        csv_append_text(g_string_append_c(header, ','), dataset_feature_name(dataset, i));
    fprintf(stream, "%s\n", header->str);

    g_auto(Matrix) centres = profile_centres(analysis->fit.space, analysis->result);
    for (size_t cluster = 0; cluster < centres.rows; cluster++) {
        fprintf(stream, "%zu", cluster + 1);
        for (size_t i = 0; i < features; i++)
            fprintf(stream, ",%s", text_exact(matrix_row(centres, cluster)[i]).text);
        fputc('\n', stream);
    }
}
