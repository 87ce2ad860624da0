#include "examples.h"

#include <string.h>

// Here `expected` is the text that is written.
static const Example files[] = {
    {"spelling is kept", "x, y\n+1.50, NA\n2,\"3\"\n1e3,4",
     .expected = "x, y,c\n+1.50, NA,1\n2,\"3\",\n1e3,4,-2.5"},
    {"a European spreadsheet", "\357\273\277\"x\";\"y\"\r\n1,5;2\r\n3;\r\n5;7\r\n",
     .expected = "\357\273\277\"x\";\"y\";\"c\"\r\n1,5;2;1\r\n3;;\r\n5;7;-2,5\r\n"},
    {"decimal commas between commas", "x,y\n\"1,5\",2\n3,4\n5,7\n",
     .expected = "x,y,c\n\"1,5\",2,1\n3,4,\n5,7,\"-2,5\"\n"},
    {"lines that are not rows",
     "Title\n\nn,x,y\n,cm,kg\na,1,2\n# note\n\n\"b\nb\",3,4\nTotal,4,6\n",
     .expected = "Title\n\nn,x,y,c\n,cm,kg,\na,1,2,1\n# note\n\n\"b\nb\",3,4,\nTotal,4,6,\n"},
    {"a ragged row that is left out", "x,y\n1,2\n3\n5,7\n",
     .expected = "x,y,c\n1,2,1\n3\n5,7,-2.5\n", .options = {.rows = "all,-2"}},
    {"separators at the end", "x,y,,\n1,2\n3,4,,\n", .expected = "x,y,c,,\n1,2,1\n3,4,,,\n"},
    {"blanks", " 1  2 \n 3  5\n", .expected = " 1  2 1 \n 3  5 NA\n"},
    {"a header in a comment", "# x,y\n1,2\n", .expected = "# x,y,c\n1,2,1\n"},
    {"the short header of R", "\"x\"\t\"y\"\n\"a\"\t1\t2\n",
     .expected = "\"x\"\t\"y\"\t\"c\"\n\"a\"\t1\t2\t1\n"},
    {"one column", "x\n5\n", .expected = "x,c\n5,1\n"},
    {"another encoding", "caf\351,y\n1,2\n", .expected = "caf\351,y,c\n1,2,1\n",
     .options = {.encoding = "latin1"}},
    {"transposed", "g\ta\tb\nx\t1\t2\ny\t3\t4\n", .expected = "g\tx\ty\tc\na\t1\t3\t1\nb\t2\t4\t\n",
     .options = {.transpose = true}},
    {"ARFF",
     "@relation r\n@attribute x real\n@attribute k {p,'q, r'}\n@data\n1,'q, r'\n% note\n{0 2}\n",
     .expected = "x,k,c\n1,\"q, r\",1\n2,p,\n"},
    {"converted words are no formulas",
     "@relation r\n@attribute x real\n@attribute k string\n@data\n-1,=1+1\n2,'@a, b'\n",
     .expected = "x,k,c\n-1,'=1+1,1\n2,\"'@a, b\",\n"},
    {"LIBSVM", "0.5 2:0.1\n0.7 1:6\n",
     .expected = "label,feature 1,feature 2,c\n0.5,0,0.1,1\n0.7,6,0,\n"},
};

static void write_example(gconstpointer data)
{
    const Example *example = data;
    TableOptions options = example->options;
    options.keep_original = true;
    g_autoptr(Table) table = table_parse(example->text, strlen(example->text), &options, NULL);
    g_autoptr(GString) text = extended_text(table);
    g_assert_cmpstr(text->str, ==, example->expected);
}

static void numbers_in_memory_make_a_table(void)
{
    TableContents contents = {.title = "painted",
                              .values = {(double[]){1.5, 2, 3, 4}, 2, 2},
                              .feature_names = (const char *[]){"x", "y"},
                              .classes = (int32_t[]){1, NO_CLASS},
                              .class_names = (const char *[]){"a", "b", NULL}};
    g_autoptr(Table) table = table_from_numbers(&contents, NULL);
    assert_table_is(table, NULL, "FFL: 1.5 2 b; 3 4 ?");
    g_autoptr(GString) text = extended_text(table);
    g_assert_cmpstr(text->str, ==, "x,y,class,c\n1.5,2,b,1\n3,4,,\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_strconcat("/extended/", files[i].name, NULL);
        g_test_add_data_func(g_strdelimit(path, " ", '-'), &files[i], write_example);
    }
    g_test_add_func("/extended/numbers-in-memory-make-a-table", numbers_in_memory_make_a_table);
    return g_test_run();
}
