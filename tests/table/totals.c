// Totals, means and notes around the rows.
#include "examples.h"

#include "util/text.h"

enum { MOST_COLUMNS = 8 };

#define PEOPLE "n,h,w\na,190.4,66.6\nb,144.4,62\nc,174.2,57.3\nd,164.3,65.4\n"
#define AS_READ "NFF: a=190.4 66.6; b=144.4 62; c=174.2 57.3; d=164.3 65.4"

static const Example totals[] = {
    {"totals in any language", "n,x,y\na,1,-2\nb,2,1\nc,8,9\nd,9,7\n合计,20,15\n",
     .expected = "NFF: a=1 -2; b=2 1; c=8 9; d=9 7"},
    {"and averages", "n,x,y\na,1,2\nb,2,1\nc,8,9\nd,9,7\nSumme,20,19\nMittel,5,4.8\n",
     .expected = "NFF: a=1 2; b=2 1; c=8 9; d=9 7"},
    {"averages above the sums", "n,x,y\na,1,2\nb,2,1\nc,8,9\nd,9,7\nMoyenne,5,4.8\nSomme,20,19\n",
     .expected = "NFF: a=1 2; b=2 1; c=8 9; d=9 7"},
    {"totals of three rows and a note",
     "n,x,y\na,10,20\nb,50,10\nc,80,90\nRazem,140,120\nŹródło: GUS,,\n",
     .expected = "NFF: a=10 20; b=50 10; c=80 90"},
    {"subtotals",
     "n,x,y,z\na,1,2,7\nb,2,1,1\nNord,3,3,8\nc,8,9,2\nd,9,7,3\ne,1,1,1\nSüd,18,17,6\nAlle,21,20,"
     "14\n",
     .expected = "!give --rows all,-3,-7,-8 if so"},
    {"subtotals of pairs",
     "n,a,b\np,120,33\nq,80,41\nN,200,74\nr,55,12\ns,61,90\nS,116,102\nGrand Total,316,176\n",
     .expected = "!--rows all,-3,-6,-7 if so"},
    {"subtotals above their rows",
     "n,a,b\nN,200,74\np,120,33\nq,80,41\nS,116,102\nr,55,12\ns,61,90\nAlle,316,176\n",
     .expected = "!line 8 holds half the sums"},
    {"subtotals in one column", "n,x\na,11\nb,25\nc,7\nNord,43\nd,9\ne,31\nf,12\nSüd,52\n",
     .expected = "!give --rows all,-4,-8 if so"},
    {"means of few digits", "n;x;y\na;7;8\nb;5;6\nc;9;7\nd;4;5\ne;3;9\nMedia;5,6;7\n",
     .expected = "!--rows 1-5"},
    {"a subtotal far from the end",
     "n,x,y\na,141.5,215\nb,27.2,168\nc,85.1,97\nNord,253.8,480\n"
     "d,1,2\ne,3,1\nf,1,2\ng,3,1\nh,1,2\ni,3,1\nj,1,2\nk,3,1\nl,1,2\nm,3,1\nn,1,2\no,3,1\n",
     .expected = "!line 5 may be a subtotal; give --rows all,-4"},
    {"scores that are half the sums of three rows",
     "n,a,b,c,d,e,f\np,4,3,2,4,3,1\nq,3,3,4,2,3,4\nr,3,4,4,4,4,3\ns,5,5,5,5,5,4\nt,1,2,1,3,2,1\n",
     .expected =
         "NFFFFFF: p=4 3 2 4 3 1; q=3 3 4 2 3 4; r=3 4 4 4 4 3; s=5 5 5 5 5 4; t=1 2 1 3 2 1"},
    {"two pairs, of which one starts at the origin", "n,x,y\na,0,0\nb,1,0.1\nc,90,90\nd,91,90.1\n",
     .expected = "NFF: a=0 0; b=1 0.1; c=90 90; d=91 90.1"},
    {"a second cluster that starts at the sum of the first",
     "n,x,y\na,10,10\nb,20,20\nc,30,30\nd,60,60\ne,70,70\nf,80,80\n",
     .expected = "NFF: a=10 10; b=20 20; c=30 30; d=60 60; e=70 70; f=80 80"},
    {"a last cluster near the sums of the first",
     "x,y\n1,1\n1,2\n2,1.5\n2,2\n6,6\n6,7\n7,6.5\n7,7\n",
     .expected = "FF: 1 1; 1 2; 2 1.5; 2 2; 6 6; 6 7; 7 6.5; 7 7"},
    {"totals under --rows", "n,x,y\na,1,2\nb,2,1\nc,8,9\nd,9,7\nAlle,20,19\nQuelle: Amt\n",
     .expected = "NFF: a=1 2; b=2 1; c=8 9; d=9 7; Alle=20 19", .options = {.rows = "all"}},
    {"a company called Total",
     "firm,x,y\nShell,316.6,103\nBP,210.1,87.8\nEni,101.3,33.1\nTotal,218.9,102.6\n",
     .expected = "!give --rows 1-3 if so, or --rows all"},
    {"a total beside a rate", "n,x,y\na,1200,0.5\nb,3410,0.25\nc,275,0.1\nWelt,4885,0.3\n",
     .expected = "NFF: a=1200 0.5; b=3410 0.25; c=275 0.1"},
    {"sums where no row has a name", "x,y,z\n11,5,1.5\n2,6,2\n4,7,1\n17,18,4.5\n",
     .expected = "FFF: 11 5 1.5; 2 6 2; 4 7 1"},
    {"and only two of them", "x,y\n11,5\n2,6\n4,7\n17,18\n", .expected = "!give --rows 1-3 if so"},
    {"totals below a first row without numbers", "n,x\na,\nb,5\nc,6\nTotal,11\n",
     .expected = "NF: a=?; b=5; c=6"},
    {"a sum by chance", "n,x\na,1\nb,2\nc,3\nd,6\n", .expected = "NF: a=1; b=2; c=3; d=6"},
    {"totals", "name,x\na,1\nb,2\nTotal,3\n", .expected = "NF: a=1; b=2"},
    {"totals averages and a note", "n,x\na,1\nb,2\nTotal,3\nMean:,1.5\n\nSource: a survey\n",
     .expected = "NF: a=1; b=2"},
    {"sums without a name", "n,x,y\na,11,5\nb,2,6\nc,4,7\n,17,18\n",
     .expected = "NFF: a=11 5; b=2 6; c=4 7"},
    {"sums of few digits", "n,x,y\na,1,5\nb,2,6\nc,4,7\nd,7,18\n",
     .expected = "!line 5 may begin the totals"},
    {"a last row that is no sum", "x,y\n1,5\n2,6\n4,7\n,19\n",
     .expected = "FF: 1 5; 2 6; 4 7; ? 19"},
    {"a class called average", "x,class\n1,good\n2,average\n", .expected = "FL: 1 good; 2 average"},
    {"totals in a numeric column", "x,y\n1,5\n2,6\nTOTAL,11\n\n", .expected = "FF: 1 5; 2 6"},
    {"means alone", PEOPLE "Mittelwert,168.33,62.83\n", .expected = AS_READ},
    {"means that look like a row", PEOPLE "Mittelwert,168.3,62.8\n", .expected = "!--rows 1-4"},
    {"a sum beside a mean", PEOPLE "Ensemble,168.3,251.3\n", .expected = AS_READ},
    {"means and their spread",
     PEOPLE ",,\nMoyenne,168.33,62.83\nÉcart,19.24,4.17\nMax,190.4,66.6\n", .expected = AS_READ},
    {"extremes before the means", PEOPLE "Min,144.4,57.3\nMax,190.4,66.6\nMedia,168.325,62.825\n",
     .expected = AS_READ},
    {"means first",
     "n,h,w\nSchnitt,168.3,62.8\na,190.4,66.6\nb,144.4,62\nc,174.2,57.3\nd,164.3,65.4\n",
     .expected = "!--rows 2-5"},
    {"extremes before a mean that may be data",
     "n,x\na,4057\nb,4935\nc,1200\nMin,1200\nMax,4935\nMittel,3397.33\n",
     .expected = "!--rows 1-3 if so"},
    {"means and then what may be data", PEOPLE "Mittel,168.325,62.825\nQ1,159.3,60.8\n",
     .expected = "!line 6 may begin the totals"},
    {"sums of rounded numbers", "n,x,y\na,410,25\nb,152,71\nc,833,90\nd,97,48\nRazem,1493,233\n",
     .expected = "NFF: a=410 25; b=152 71; c=833 90; d=97 48"},
    {"a last row that is the largest", PEOPLE "Max,190.4,66.6\n",
     .expected = AS_READ "; Max=190.4 66.6"},
    {"a whole number amid tens", "a,b\n0,0\n30,0\n0,4\n30,4.5\n15,2\n", .expected = "FF:..."},
    {"the middle of a square", "n,x,y\na,100,100\nb,100,500\nc,500,100\nd,500,500\ne,300,300\n",
     .expected = "NFF: a=100 100; b=100 500; c=500 100; d=500 500; e=300 300"},
    {"and one with more digits", "n,x,y\na,0,0\nb,0,25\nc,25,0\nd,25,25\ne,12.5,12.5\n",
     .expected = "NFF: a=0 0; b=0 25; c=25 0; d=25 25; e=12.5 12.5"},
    {"a row of zeros above the sums", PEOPLE "e,0,0\nSumme,673.3,251.3\n",
     .expected = AS_READ "; e=0 0"},
    {"a sparse row that equals one sum",
     "n,x,y,z\na,700.5,0,0\nb,0,5,0\nc,800.25,0,3\nd,750.5,0,0\ne,2251.25,0,0\n",
     .expected = "!--rows all"},
    {"footnotes", PEOPLE ",,\n* estimated,,\nLast updated: 2024,,\n", .expected = AS_READ},
    {"a rule and a count", PEOPLE "+---+---+\n4 rows in set\n(4 Zeilen)\n```\n",
     .expected = AS_READ},
    {"a name without numbers is no note", PEOPLE "New York,,\n",
     .expected = AS_READ "; New York=? ?"},
    {"a note inside quotes", "x,n\n1,a\n2,\"b\nNote: c\"\n", .expected = "FN: a=1; b\nNote: c=2"},
};

// Whole numbers below a limit that differs by column, and perhaps a last row of their means.
static size_t count_rows_read(GRand *random, int rows, int columns, bool with_means)
{
    g_autoptr(GString) text = g_string_new("name");
    double sums[MOST_COLUMNS] = {0};
    for (int i = 0; i < columns; i++)
        g_string_append_printf(text, ",v%d", i);
    for (int row = 0; row < rows; row++) {
        g_string_append_printf(text, "\nrow %d", row);
        for (int i = 0; i < columns; i++) {
            int number = g_rand_int_range(random, 0, (int[]){1000, 50, 5, 2}[(i + rows) % 4]);
            g_string_append_printf(text, ",%d", number);
            sums[i] += number;
        }
    }
    for (int i = 0; with_means && i < columns; i++)
        g_string_append_printf(text, "%s,%s", i == 0 ? "\nKeskiarvo" : "",
                               text_fixed(sums[i] / rows, 2).text);
    g_autoptr(GError) error = NULL;
    g_autoptr(Table) table = table_parse(text->str, text->len, &(TableOptions){0}, &error);
    if (table)
        return table->values.rows;
    // Means that are nearly all whole tell too little.
    g_assert_true(with_means && rows < 20);
    return (size_t)g_ascii_strtoull(error_remedies(error)->value + strlen("1-"), NULL, 10);
}

static void test_means_go_and_data_stays(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(18);
    for (int i = 0; i < 1000; i++) {
        int rows = i % 500 == 0 ? 30000 : g_rand_int_range(random, 8, 60);
        int columns = g_rand_int_range(random, 4, MOST_COLUMNS + 1);
        g_assert_cmpuint(count_rows_read(random, rows, columns, true), ==, rows);
        g_assert_cmpuint(count_rows_read(random, rows, columns - 3, false), ==, rows);
    }
}

static void test_a_total_above_its_parts_is_left_out(void)
{
    g_autoptr(Table) table = parse_text("n,x,y\nWorld,20,19\na,1,2\nb,2,1\nc,8,9\nd,9,7\n");
    g_autoptr(Dataset) dataset = dataset_new(table, &(DatasetOptions){0}, NULL);
    g_assert_cmpuint(dataset->values.rows, ==, 4);
    g_assert_cmpuint(dataset_table_row(dataset, 0), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    examples_add("totals", totals, G_N_ELEMENTS(totals));
    g_test_add_func("/totals/means-go-and-data-stays", test_means_go_and_data_stays);
    g_test_add_func("/totals/a-total-above-its-parts", test_a_total_above_its_parts_is_left_out);
    return g_test_run();
}
