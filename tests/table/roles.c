#include "examples.h"

static const Example labels[] = {
    {"usual name", "Species,x,site\na,1,p\nb,2,p\na,3,q\nb,4,q\n", .expected = "LFT: 1 a; 2 b..."},
    {"usual name on a measurement", "x,target\n1,0.5\n2,0.7\n", .expected = "FF: 1 0.5; 2 0.7"},
    {"last column of few words", "a,1,p\nb,2,p\na,3,q\nb,4,q\n",
     .expected = "TFL: 1 p; 2 p; 3 q; 4 q"},
    {"booleans", "x,ok\n1,TRUE\n2,FALSE\n3,TRUE\n", .expected = "FT: 1; 2; 3"},
    {"words that only repeat", "status,x,town,y\na,1,p,5\nb,2,p,3\na,3,q,1\nb,4,q,9\n",
     .expected = "TFTF:..."},
    {"words first without a header", "a,1\nb,2\na,3\nb,4\n", .expected = "LF:..."},
    {"signs last", "1,+\n2,-\n3,+\n4,-\n", .expected = "FL: 1 +; 2 -..."},
    {"a word that is counted", "n,art,class,sea\na,0,1,3\nb,2,0,0\nc,5,0,1\nd,1,1,4\n",
     .expected = "NFFF:..."},
    {"money", "x,Target\n1,5000\n2,6000\n3,5000\n4,6000\n", .expected = "FF:..."},
    {"small amounts", "x,Target\n1,12\n2,8\n3,17\n4,9\n", .expected = "FF:..."},
    {"a last pixel", "0,3,9\n4,9,0\n2,0,5\n7,5,0\n1,1,9\n3,2,5\n", .expected = "FFF:..."},
    {"few integers last", "1.5,2,0\n2.5,3,1\n3.5,5,0\n4.5,7,1\n", .expected = "FFL: 1.5 2 0..."},
    {"few integers first", "1,1.5,20\n1,2.5,30\n2,3.5,50\n2,4.5,70\n",
     .expected = "LFF: 1.5 20 1..."},
    {"few integers under a header", "x,y,n\n1.5,2,0\n2.5,3,1\n3.5,5,0\n4.5,7,1\n",
     .expected = "FFF..."},
    {"a grid of points has none", "0,0\n0,1\n1,0\n1,1\n8,0\n8,1\n9,0\n9,1\n", .expected = "FF:..."},
    {"the only column is a feature", "0\n1\n0\n1\n0\n1\n0\n1\n", .expected = "F:..."},
    {"one number however it is written", "x,class\n1,+1\n2,1\n3,1.0\n4,-0\n5,\n",
     .expected = "FL: 1 1; 2 1; 3 1; 4 0; 5 ?"},
    {"signs are classes", "x,class\n1,+\n2,-\n", .expected = "FL: 1 +; 2 -"},
    {"chosen by name", "x,Kind\n1,5\n2,6\n", .expected = "FL: 1 5; 2 6",
     .options = {.label = "kind"}},
    {"chosen by place", "1,5\n2,6\n", .expected = "LF: 5 1; 6 2", .options = {.label = "first"}},
    {"chosen by number", "1,5,7\n2,6,8\n", .expected = "FLF: 1 7 5; 2 8 6",
     .options = {.label = "2"}},
    {"none", "x,class\n1,5\n2,6\n", .expected = "FF: 1 5; 2 6", .options = {.label = "none"}},
    {"mistyped", "x,kind\n1,5\n", .expected = "!did you mean \"kind\"?",
     .options = {.label = "knid"}},
    {"out of range", "1,5\n", .expected = "!from 1 to 2", .options = {.label = "3"}},
    {"nothing else to cluster", "1\n2\n", .expected = "!no column of numbers",
     .options = {.label = "1"}},
    {"part of a label", "1,3a\n2,4b\n3,c\n", .expected = "FL: 3a=1 3; 4b=2 4; c=3 ?",
     .options = {.label = "last", .class_from = "[0-9]"}},
    {"group of a row name", "a_x,1\nb_y,2\n", .expected = "NF: a_x=1 x; b_y=2 y",
     .options = {.class_from = "_(.)"}},
    {"pattern that matches nothing", "a,1\nb,2\n", .expected = "!matches none",
     .options = {.class_from = "[0-9]"}},
    {"pattern without labels", "1,2\n", .expected = "!needs labels",
     .options = {.class_from = "[0-9]"}},
    {"broken pattern", "a,1\n", .expected = "!--class-from", .options = {.class_from = "["}},
};

static const Example names[] = {
    {"ID by name", "CustomerID,x\n0007,1\n0003,2\n", .expected = "NF: 0007=1; 0003=2"},
    {"pandas index", ",x\n4,1\n2,2\n", .expected = "NF: 4=1; 2=2"},
    {"pandas index saved twice", ",Unnamed: 0,x\n0,4,1\n1,2,2\n", .expected = "NNF: 4=1; 2=2"},
    {"an ID beside a bare count", ",id,x\n0,C7,1\n1,C9,3\n", .expected = "NNF: C7=1; C9=3"},
    {"names beside a bare count", ",town,x\n1,Rome,1\n2,Oslo,3\n",
     .expected = "NNF: Rome=1; Oslo=3"},
    {"row numbers", "1,5,1.5\n2,3,2\n3,8,1\n4,1,7\n5,2,3\n", .expected = "NFF: 1=5 1.5..."},
    {"counting beside one column", "1,5\n2,3\n3,8\n4,1\n5,2\n", .expected = "FF: 1 5..."},
    {"counting under any name", "dose,h,w\n1,5,1\n2,3,2\n3,8,1\n4,1,7\n5,2,3\n",
     .expected = "NFF:..."},
    {"ages that count", "age,h,w\n21,5,1\n22,3,2\n23,8,1\n24,1,7\n25,2,3\n", .expected = "FFF:..."},
    {"one column of repeated dates", "20240101\n20240102\n20240103\n20240101\n20240102\n20240103\n",
     .expected = "!--id none"},
    {"a coordinate that counts", "x,y,z\n1,5,1\n2,3,2\n3,8,1\n4,1,7\n5,2,3\n",
     .expected = "FFF:..."},
    {"row numbers of R", "X,a,b\n1,5,1\n2,3,2\n3,8,1\n4,1,7\n5,2,3\n", .expected = "NFF:..."},
    {"IDs in one word", "userid,zip,paid\n3,10115,2\n7,75001,1\n", .expected = "NNF: 3=2; 7=1"},
    {"numbered subjects", "Student No,x\n3,5\n7,6\n", .expected = "NF: 3=5; 7=6"},
    {"years and counts are features",
     "year,n,x\n2001,1,5\n2002,2,3\n2003,3,8\n2004,4,1\n2005,5,2\n", .expected = "FFF:..."},
    {"names that only look like IDs", "acid,index,NO\n3,0.5,9\n1,0.7,4\n", .expected = "FFF:..."},
    {"numbers that start again", "Sample Number,x\n1,5\n2,3\n3,8\n1,1\n2,2\n3,7\n",
     .expected = "NF:..."},
    {"dates and codes", "day,x,mobile,area\n20240131,1,5550101,01234\n20231201,2,5550344,12345\n",
     .expected = "TFTT: 1; 2"},
    {"zeros with decimals are no code", "x,y\n0.000,1\n1.000,2\n", .expected = "FF:..."},
    {"amounts of eight digits", "x,y\n20240131,1\n20231341,2\n", .expected = "FF:..."},
    {"names that repeat a little", "n,x\na,1\nb,2\na,3\nc,4\nd,9\n",
     .expected = "NF: a=1; b=2; a=3..."},
    {"dates", "day,x,at\n2024-01-31,1,10:30\n01.02.2024,2,11:00\n",
     .expected = "NFT: 2024-01-31=1; 01.02.2024=2"},
    {"empty column", "x,y,z\n1,,2\n3,NA,4\n", .expected = "FEF: 1 2; 3 4"},
    {"chosen", "a,b,x\n1,p,5\n2,q,6\n", .expected = "NNF: p 1=5; q 2=6", .options = {.id = "b,1"}},
    {"none", "id,x\n1,5\n2,6\n", .expected = "FF: 1 5; 2 6", .options = {.id = "none"}},
    {"the label too", "a,x\n1,5\n", .expected = "!both name column 1",
     .options = {.id = "a", .label = "a"}},
};

// Thirty rows that start at 1001 and go up in steps, wrapping around.
static void assert_numbered_rows(const char *header, int step, const char *expected)
{
    g_autoptr(GString) text = g_string_new(header);
    for (int row = 0; row < 30; row++)
        g_string_append_printf(text, "%d,%d.5,%d.5\n", 1001 + row * step % 31, row, row);
    assert_reads_as(text->str, text->len, &(TableOptions){0}, expected);
}

static void test_longer_tables_show_their_ids(void)
{
    assert_numbered_rows("", 1, "NFF: 1001=0.5 0.5; 1002=1.5 1.5...");
    assert_numbered_rows("Probe,x,y\n", 1, "NFF: 1001=0.5 0.5...");
    assert_numbered_rows("index,x,y\n", 7, "NFF: 1001=0.5 0.5; 1008=1.5 1.5...");
    assert_numbered_rows("Account number,x,y\n", 7, "NFF:...");
    assert_numbered_rows("mass,x,y\n", 7, "FFF: 1001 0.5 0.5...");
    assert_numbered_rows("index,x,y\n", 0, "FFF: 1001 0.5 0.5...");
}

static void assert_rising_rows(int first, int step, const char *expected)
{
    g_autoptr(GString) text = g_string_new("first,x,y\n");
    for (int row = 0; row < 30; row++)
        g_string_append_printf(text, "%d,%d.5,%d.5\n", first + row * step, row, row);
    assert_reads_as(text->str, text->len, &(TableOptions){0}, expected);
}

static void test_serial_numbers_are_not_years_or_amounts(void)
{
    assert_rising_rows(500004, 7, "NFF: 500004=0.5 0.5...");
    assert_rising_rows(500004, 7001, "FFF:...");
    assert_rising_rows(1990, 1, "FFF:...");
}

static void test_billions_are_amounts(void)
{
    g_autoptr(GString) text = g_string_new("x,revenue\n");
    for (int row = 0; row < 30; row++)
        g_string_append_printf(text, "0.5,%d%09d\n", 1 + row % 9, row * 7919);
    assert_reads_as(text->str, text->len, &(TableOptions){0}, "FF:...");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    examples_add("labels", labels, G_N_ELEMENTS(labels));
    examples_add("names", names, G_N_ELEMENTS(names));
    g_test_add_func("/names/longer-tables-show-their-ids", test_longer_tables_show_their_ids);
    g_test_add_func("/names/serial-numbers", test_serial_numbers_are_not_years_or_amounts);
    g_test_add_func("/names/billions-are-amounts", test_billions_are_amounts);
    return g_test_run();
}
