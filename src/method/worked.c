#include "method/worked.h"

#include "method/clustering.h"
#include "report/console.h"
#include "report/text_table.h"

enum { DISTANCE_DIGITS = 3, COORDINATE_DIGITS = 4 };
enum { LONGEST_NAME = 10, MOST_LISTED_LETTERS = 36 };

// What every table says of the rows.
typedef struct {
    Matrix points;
    GStrv names;
    double unit; // numbers have the decimals that one of this size needs
} WorkedExample;

bool worked_suits(const Space *space, size_t centres)
{
    Matrix values = space->dataset->values;
    return values.rows > 1 && values.rows <= WORKED_ROWS && values.columns <= WORKED_FEATURES &&
           centres <= WORKED_CENTRES;
}

static double distance(Matrix points, size_t row, const double *to)
{
    return sqrt(squared_distance(matrix_row(points, row), to, points.columns));
}

// Two decimals suit most examples. `reach` is how far the rows spread.
static double unit_for(double reach)
{
    if (reach == 0 || (reach >= 1 && reach < 1e3))
        return 1;
    return reach < 1 ? reach : reach / 10;
}

static WorkedExample example_of(const Space *space)
{
    Matrix points = space->points;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    double reach = 0;
    for (size_t row = 0; row < points.rows; row++) {
        GString *name = g_string_new(NULL);
        table_append_row_name(space->dataset->table, dataset_table_row(space->dataset, row), name);
        g_ptr_array_add(names, g_string_free(name, FALSE));
        reach = fmax(reach, distance(points, row, points.values));
    }
    return (WorkedExample){points, text_shorten((void *)names->pdata, points.rows, LONGEST_NAME),
                           unit_for(reach)};
}

static void example_clear(WorkedExample *example)
{
    g_strfreev(example->names);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WorkedExample, example_clear)

// As a person writes it: 6.5, not 6.500.
static ShortText plain_number(double value, double unit)
{
    ShortText number = cell_scaled(value, unit, COORDINATE_DIGITS);
    bool has_decimals = strchr(number.text, '.') && !strchr(number.text, 'e');
    for (char *last = number.text + strlen(number.text) - 1; has_decimals && strchr("0.", *last);) {
        has_decimals = *last != '.';
        *last-- = '\0';
    }
    return number;
}

static void append_term(GString *sum, double value, double unit)
{
    const char *sign = value < 0 ? " - " : " + ";
    g_string_append_printf(sum, "%s%s", sum->len ? sign : "",
                           plain_number(sum->len ? fabs(value) : value, unit).text);
}

static WorkedTable table_new(const Space *space, const char *title, size_t columns, size_t headings,
                             size_t group)
{
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(WorkedCell));
    Matrix points = space->points;
    bool same = memcmp(points.values, space->dataset->values.values,
                       matrix_size(points) * sizeof(double)) == 0;
    return (WorkedTable){title, same ? "" : "after scaling", columns, headings, group, cells, NULL};
}

// Takes over the text.
static void add(WorkedTable *table, WorkedCellKind kind, size_t cluster, char *text)
{
    g_array_append_val(table->cells, ((WorkedCell){text, kind, cluster}));
}

static void add_blanks(WorkedTable *table, size_t count)
{
    while (count-- > 0)
        add(table, CELL_NOTE, 0, g_strdup(""));
}

static char *point_text(const WorkedExample *example, const double *point)
{
    ShortText x = plain_number(point[0], example->unit);
    return example->points.columns == 1
               ? g_strdup_printf("(%s)", x.text)
               : g_strdup_printf("(%s, %s)", x.text, plain_number(point[1], example->unit).text);
}

static char *distance_text(const WorkedExample *example, double value)
{
    return g_strdup(cell_scaled(value, example->unit, DISTANCE_DIGITS).text);
}

static char *members_text(const WorkedExample *example, const uint32_t *labels, size_t cluster)
{
    GString *text = g_string_new(NULL);
    for (size_t row = 0; row < example->points.rows; row++)
        if (labels[row] == cluster)
            g_string_append_printf(text, "%s%s", text->len ? "," : "", example->names[row]);
    return g_string_free(text, FALSE);
}

WorkedTable worked_distances(const Space *space, Matrix centres, Matrix earlier, bool filled)
{
    g_auto(WorkedExample) example = example_of(space);
    WorkedTable table = table_new(space, "Distance to each centre", 2 + centres.rows, 2, 1);
    add_blanks(&table, 2);
    for (size_t centre = 0; centre < centres.rows; centre++)
        add(&table, CELL_CENTRE, centre, g_strdup_printf("%zu", centre + 1));
    add_blanks(&table, 2);
    for (size_t centre = 0; centre < centres.rows; centre++)
        add(&table, CELL_NUMBER, 0, point_text(&example, matrix_row(centres, centre)));

    uint32_t labels[WORKED_ROWS];
    uint32_t before[WORKED_ROWS];
    assign_nearest(example.points, centres, labels);
    assign_nearest(example.points, earlier, before);
    g_autoptr(GString) terms = g_string_new(NULL);
    double squares = 0;
    for (size_t row = 0; row < example.points.rows; row++) {
        add(&table, CELL_NAME, 0, g_strdup(example.names[row]));
        add(&table, CELL_NOTE, 0, point_text(&example, matrix_row(example.points, row)));
        add_blanks(&table, filled ? 0 : centres.rows);
        for (size_t centre = 0; filled && centre < centres.rows; centre++) {
            double length = distance(example.points, row, matrix_row(centres, centre));
            WorkedCellKind least = centre == before[row] ? CELL_LEAST : CELL_CHANGED;
            add(&table, centre == labels[row] ? least : CELL_NUMBER, centre,
                distance_text(&example, length));
            if (centre == labels[row]) {
                append_term(terms, length * length, example.unit * example.unit);
                squares += length * length;
            }
        }
    }
    table.total = !filled
                      ? g_strdup("Sum of squares:")
                      : g_strdup_printf("Sum of squares: %s = %s", terms->str,
                                        plain_number(squares, example.unit * example.unit).text);
    return table;
}

// "= (8 + 7 + 6) / 3 = 7"
static char *mean_text(const WorkedExample *example, const uint32_t *labels, size_t cluster,
                       size_t axis, double mean)
{
    g_autoptr(GString) sum = g_string_new(NULL);
    size_t count = 0;
    for (size_t row = 0; row < example->points.rows; row++)
        if (labels[row] == cluster) {
            append_term(sum, matrix_row(example->points, row)[axis], example->unit);
            count++;
        }
    ShortText result = plain_number(mean, example->unit);
    if (count == 0)
        return g_strdup_printf("= %s, from a random row", result.text);
    return count == 1 ? g_strdup_printf("= %s", result.text)
                      : g_strdup_printf("= (%s) / %zu = %s", sum->str, count, result.text);
}

WorkedTable worked_means(const Space *space, Matrix from, Matrix to)
{
    g_auto(WorkedExample) example = example_of(space);
    WorkedTable table = table_new(space, "The mean of each cluster", 2, 0, 1 + to.columns);
    uint32_t labels[WORKED_ROWS];
    assign_nearest(example.points, from, labels);
    for (size_t cluster = 0; cluster < to.rows; cluster++) {
        add(&table, CELL_CENTRE, cluster, g_strdup_printf("%zu", cluster + 1));
        add(&table, CELL_NAME, 0, members_text(&example, labels, cluster));
        for (size_t axis = 0; axis < to.columns; axis++) {
            const char *feature = dataset_feature_name(space->dataset, axis);
            g_auto(GStrv) name = text_shorten(&feature, 1, LONGEST_NAME);
            g_autofree char *mean =
                mean_text(&example, labels, cluster, axis, matrix_row(to, cluster)[axis]);
            add_blanks(&table, 1);
            add(&table, CELL_NOTE, 0, g_strconcat(name[0], " ", mean, NULL));
        }
    }
    return table;
}

// Between two nodes, neither of which holds the other. Lance and Williams' rule gives it from the
// distances to the two halves, a and b, of the later one.
static double node_distance(Matrix points, const Tree *tree, size_t one, size_t other)
{
    size_t c = MIN(one, other);
    const Merge *later = tree_merge_of(tree, MAX(one, other));
    if (!later)
        return distance(points, one, matrix_row(points, other));
    size_t a = later->left, b = later->right;
    double ac = node_distance(points, tree, a, c), bc = node_distance(points, tree, b, c);
    double ab = later->height;
    double na = tree_node_size(tree, a), nb = tree_node_size(tree, b), nc = tree_node_size(tree, c);
    double share = tree->linkage == LINKAGE_MEDIAN ? 0.5 : na / (na + nb); // that a has
    switch (tree->linkage) {
    case LINKAGE_SINGLE:
    case LINKAGE_GENIE:
        return fmin(ac, bc);
    case LINKAGE_COMPLETE:
        return fmax(ac, bc);
    case LINKAGE_AVERAGE:
        return share * ac + (1 - share) * bc;
    case LINKAGE_WARD:
        return sqrt(((na + nc) * ac * ac + (nb + nc) * bc * bc - nc * ab * ab) / (na + nb + nc));
    default:
        return sqrt(fmax(share * ac * ac + (1 - share) * (bc * bc - share * ab * ab), 0));
    }
}

// Where the rows' names are long, a cluster goes by its first: "Chad +2".
static char *cluster_text(const WorkedExample *example, const Tree *tree, const uint32_t *nodes,
                          size_t first)
{
    g_autofree char *letters = g_strjoinv("", example->names);
    size_t others = tree_node_size(tree, nodes[first]) - 1;
    return others == 0 || g_utf8_strlen(letters, -1) <= MOST_LISTED_LETTERS
               ? members_text(example, nodes, nodes[first])
               : g_strdup_printf("%s +%zu", example->names[first], others);
}

WorkedTable worked_merge(const Space *space, const Tree *tree, size_t merge)
{
    g_auto(WorkedExample) example = example_of(space);
    // The clusters go in the order of their first rows, and only the lower triangle is filled.
    uint32_t nodes[WORKED_ROWS] = {0}; // that each row is in
    uint32_t firsts[WORKED_ROWS] = {0};
    bool listed[2 * WORKED_ROWS] = {false};
    size_t count = 0;
    for (uint32_t row = 0; row < tree->rows; row++) {
        nodes[row] = row;
        for (size_t i = 0; i < merge; i++)
            if (nodes[row] == tree->merges[i].left || nodes[row] == tree->merges[i].right)
                nodes[row] = (uint32_t)(tree->rows + i);
        if (!listed[nodes[row]])
            firsts[count++] = row;
        listed[nodes[row]] = true;
    }
    const Merge *next = &tree->merges[merge];
    WorkedTable table = table_new(space, "Distance between clusters", count, 1, 1);
    add_blanks(&table, 1);
    for (size_t j = 0; j + 1 < count; j++)
        add(&table, CELL_HEADING, 0, cluster_text(&example, tree, nodes, firsts[j]));
    for (size_t i = 1; i < count; i++) {
        add(&table, CELL_NAME, 0, cluster_text(&example, tree, nodes, firsts[i]));
        for (size_t j = 0; j < i; j++) {
            size_t one = nodes[firsts[i]], other = nodes[firsts[j]];
            bool merges = MIN(one, other) == next->left && MAX(one, other) == next->right;
            add(&table, merges ? CELL_CHANGED : CELL_NUMBER, 0,
                distance_text(&example, node_distance(example.points, tree, one, other)));
        }
        add_blanks(&table, count - 1 - i);
    }
    return table;
}

void worked_print(WorkedTable table)
{
    g_autoptr(TextTable) text = text_table_new("l");
    for (guint i = 0; i < table.cells->len; i++) {
        const WorkedCell *cell = &g_array_index(table.cells, WorkedCell, i);
        g_autofree char *marked =
            g_strconcat(cell->kind == CELL_CENTRE ? "centre " : "", cell->text,
                        cell->kind >= CELL_LEAST ? "*" : "", NULL);
        if (i % table.columns == 0)
            text_table_row(text, marked, NULL);
        else
            text_table_add(text, marked);
    }
    putchar('\n');
    console_print("%s%s%s", table.title, *table.note ? ", " : "", table.note);
    text_table_print(text);
    if (table.total)
        console_print("%s", table.total);
    worked_clear(&table);
}

void worked_clear(WorkedTable *table)
{
    for (guint i = 0; i < table->cells->len; i++)
        g_free(g_array_index(table->cells, WorkedCell, i).text);
    g_array_unref(table->cells);
    g_free(table->total);
}
