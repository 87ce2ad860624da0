#include "cli/values.h"

const char program_summary[] = "watch k-means and hierarchical clustering as they happen";

const CommandInfo command_table[COMMAND_COUNT] = {
    [COMMAND_WINDOW] = {"", "watch k-means in a window"},
    [COMMAND_EXPORT] = {"export", "write a video of k-means, or a still"},
    [COMMAND_RUN] = {"run", "print the numbers of a k-means run"},
    [COMMAND_TREE] = {"tree", "cluster bottom-up, and print, draw or film the tree"},
    [COMMAND_SWEEP] = {"sweep", "score each k, and suggest one"},
    [COMMAND_INSPECT] = {"inspect", "show how a file is read"},
};

const Example example_table[] = {
    {COMMAND_WINDOW, "kreel", "watch the built-in diabetes data"},
    {COMMAND_WINDOW, "kreel my.csv -k 4 --paused", "step through your own file"},
    {COMMAND_EXPORT, "kreel export", "write K_2_F_all.avi"},
    {COMMAND_EXPORT, "kreel export -k 3 -f glucose,bmi", "write K_3_F_2_6.avi"},
    {COMMAND_EXPORT, "kreel export -k 2,3,7 -o videos/", "write three videos"},
    {COMMAND_RUN, "kreel run my.csv -k 5 --best", "summarise the best clustering found"},
    {COMMAND_RUN, "kreel run my.csv --assignments out.csv", "write each row's cluster"},
    {COMMAND_TREE, "kreel tree my.csv -k 3 -o tree.png", "cut a tree and draw it"},
    {COMMAND_SWEEP, "kreel sweep my.csv -k 1-10", "choose k"},
    {COMMAND_INSPECT, "kreel inspect my.csv", "see each column's role"},
    {0},
};

enum {
    WINDOW = 1 << COMMAND_WINDOW,
    EXPORT = 1 << COMMAND_EXPORT,
    RUN = 1 << COMMAND_RUN,
    TREE = 1 << COMMAND_TREE,
    SWEEP = 1 << COMMAND_SWEEP,
    KMEANS = WINDOW | EXPORT | RUN,
    CLUSTERING = KMEANS | TREE | SWEEP,
    DRAWING = CLUSTERING & ~RUN,
    ALL = (1 << COMMAND_COUNT) - 1,
};

enum { MOST_ITERATIONS = 1000000, MOST_INITIAL_ROWS = 1000000 };

#define FIELD(kind, member) .type = &value_##kind, .field = offsetof(Request, member)
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

// Choices that fill an enum are in its order.
// clang-format off
const Option option_table[] = {
    {"Reading the file",
     "label", 0, "COLUMN", "the class column: a name, first, last, a column's number, or none",
     "found, and reported", ALL, FIELD(text, recipe.table.label)},
    {0, "labels", 0, "FILE", "a file of one label a line",
     "X.labels beside X.points or X.hiddens", ALL, FIELD(path, recipe.table.labels_path)},
    {0, "class-from", 0, "REGEX", "the part of a label that is its class",
     NULL, ALL, FIELD(text, recipe.table.class_from)},
    {0, "id", 0, "COLUMNS", "the columns that name the rows, or none",
     "found, and reported", ALL, FIELD(text, recipe.table.id)},
    {0, "header", 0, "yes|no|N", "whether the first line names the columns, or how many lines do",
     "found", ALL, FIELD(text, recipe.table.header)},
    {0, "separator", 0, "NAME", "comma, semicolon, tab, space, or one character",
     "found", ALL, FIELD(text, recipe.table.separator)},
    {0, "decimal", 0, "point|comma", "the decimal mark",
     "found", ALL, FIELD(word, recipe.table.decimal), CHOICES("point", "comma")},
    {0, "encoding", 0, "NAME", "the text's encoding, such as windows-1252 or utf-16",
     "UTF-8", ALL, FIELD(text, recipe.table.encoding)},
    {0, "na", 0, "LIST", "more spellings of a missing value, such as 999999,unknown",
     NULL, ALL, FIELD(text, recipe.table.missing)},
    {0, "sheet", 0, "NAME", "a sheet of a workbook, or a member of an archive",
     "the first table, reported", ALL, FIELD(text, recipe.table.sheet)},
    {0, "transpose", 0, NULL, "cluster the file's columns",
     NULL, ALL, FIELD(on, recipe.table.transpose)},

    {"What is clustered",
     "features", 'f', "LIST", "numbers, ranges, names and patterns, such as 2,6 or 1-4 or "
     "glucose,bmi or mnt_* or all,-response; export takes several -f",
     "all", CLUSTERING, .repeats = true, .type = &value_features},
    {0, "missing", 0, "drop|mean", "leave out a row with a missing value, or fill in the mean",
     "drop", CLUSTERING, FIELD(choice, recipe.dataset.missing), CHOICES("drop", "mean")},
    {0, "raw", 0, NULL, "cluster the numbers as they are: --scale none --space full",
     NULL, CLUSTERING, FIELD(raw, recipe)},
    {0, "scale", 0, "z|none", "standardise the features, or not",
     "z", CLUSTERING, FIELD(scale, recipe), CHOICES("z", "none")},
    {0, "ddof", 0, "0|1", "the standard deviation divides by the rows less this",
     "1", CLUSTERING, FIELD(choice, recipe.space.ddof), CHOICES("0", "1")},
    {0, "space", 0, "pca|full", "with more than three features, cluster the first three principal "
     "components, or every dimension",
     "pca; full for tree", CLUSTERING, FIELD(choice, recipe.space.kind), CHOICES("pca", "full")},

    {"Clustering",
     "clusters", 'k', "N", "how many clusters; export and sweep take a list, such as 2,3,7 or 1-10",
     "2; 1-10 for sweep; for tree, none, and a picture chooses its own", CLUSTERING, .repeats = true, .type = &value_ks},
    {0, "seed", 0, "N", "the seed of the random numbers",
     "0", KMEANS | SWEEP, FIELD(count32, recipe.kmeans.seed), .most = UINT32_MAX},
    {0, "rng", 0, "NAME", "whose random permutation picks the first centres",
     "matlab", KMEANS, FIELD(choice, recipe.kmeans.rng),
     CHOICES("matlab", "numpy", "python")},
    {0, "init", 0, "NAME", "how the first centres are chosen",
     "random", KMEANS, FIELD(init, recipe), CHOICES("random", "kmeans++", "tree")},
    {0, "init-rows", 0, "LIST", "start from these rows, such as 7,4,8",
     NULL, KMEANS, FIELD(rows, recipe.kmeans.initial_rows), .most = MOST_INITIAL_ROWS},
    {0, "init-centres", 0, "FILE", "start from these centres, one a line in the data's own units",
     NULL, KMEANS, FIELD(path, recipe.centres_path)},
    {0, "restarts", 0, "N", "try this many starts, and keep the best",
     "1", KMEANS | SWEEP, FIELD(count, recipe.kmeans.restarts), .least = 1, .most = 100000},
    {0, "best", 0, NULL, "search past the local minimum",
     NULL, KMEANS, FIELD(on, recipe.kmeans.best)},
    {0, "tol", 0, "X", "stop when the centres' summed L1 shift is below this; 0 runs until nothing "
     "moves",
     "2^-23; 0 with --scale none", KMEANS | SWEEP, FIELD(real, recipe.kmeans.tolerance)},
    {0, "max-iter", 0, "N", "stop after this many iterations; 0 sets no limit",
     "1000", KMEANS | SWEEP, FIELD(count, recipe.kmeans.max_iterations), .most = MOST_ITERATIONS},
    {0, "move", 0, "ITERATION:CLUSTER:X,Y,...", "put a centre here, in the clustered space, before "
     "that iteration; may be repeated",
     NULL, KMEANS, .repeats = true, FIELD(moves, recipe.kmeans.moves), .most = MOST_ITERATIONS},
    {0, "linkage", 0, "NAME", "the distance between a tree's clusters",
     "centroid", KMEANS | TREE, NEED_TREE, FIELD(choice, recipe.linkage), .choices = linkage_names},

    {"Pictures",
     "size", 0, "WxH", "the size in pixels",
     "1280x720; a dendrogram sizes itself", DRAWING, NEED_PICTURE, FIELD(size, format),
     .least = 90, .most = 8192},
    {0, "fps", 0, "N", "frames a second",
     "30", DRAWING & ~SWEEP, NEED_VIDEO, FIELD(count32, format.fps), .least = 1, .most = 120},
    {0, "codec", 0, "NAME", "the video's codec",
     "auto: mjpeg in AVI, h264 in MP4", DRAWING & ~SWEEP, NEED_VIDEO, FIELD(choice, codec),
     CHOICES("auto", "mjpeg", "h264", "mpeg4")},
    {0, "iteration", 0, "N", "the iteration that a PNG or SVG shows",
     "the last", EXPORT, NEED_STILL, FIELD(count, iteration), .least = 1, .most = MOST_ITERATIONS},
    {0, "theme", 0, "light|dark", "the colours",
     "light", DRAWING, NEED_PICTURE, FIELD(choice, view.theme), CHOICES("light", "dark")},
    {0, "camera", 0, "AZIMUTH,ELEVATION[,ZOOM[,PAN_X,PAN_Y]]", "where the plot is seen from: "
     "angles in degrees, and the pan in heights of the plot",
     "22,17,1,0,0", DRAWING, NEED_PICTURE, FIELD(camera, view.camera)},
    {0, "no-turn", 0, NULL, "keep a 3D plot still",
     NULL, DRAWING & ~SWEEP, NEED_PICTURE, FIELD(off, view.turning)},
    {0, "show", 0, "LIST", "add colour by true class, lines to the centres, or PCA's arrows",
     NULL, DRAWING & ~SWEEP, NEED_PICTURE, .repeats = true, FIELD(layers, view),
     CHOICES("classes", "lines", "loadings")},
    {0, "no-trails", 0, NULL, "hide the paths of the centres",
     NULL, DRAWING & ~SWEEP, NEED_PICTURE, FIELD(off, view.trails)},
    {0, "only", 0, "CLUSTER", "single out one cluster",
     NULL, DRAWING & ~SWEEP, NEED_PICTURE, FIELD(count, view.only_cluster),
     .least = 1, .most = MOST_CLUSTERS},

    {"The window",
     "window", 0, NULL, "show it in the window",
     NULL, TREE | SWEEP, FIELD(on, window)},
    {0, "paused", 0, NULL, "open at the first step, not playing",
     NULL, WINDOW | TREE, NEED_WINDOW, FIELD(on, paused)},
    {0, "renderer", 0, "NAME", "what draws the window",
     "auto: gl on a real GPU", WINDOW | TREE | SWEEP, NEED_WINDOW, FIELD(choice, renderer),
     CHOICES("auto", "gl", "cpu")},

    {"Output",
     "output", 'o', "PATH", "a folder, or a file that ends in .avi, .mp4, .gif, .png or .svg",
     "the current folder", DRAWING, FIELD(output, output)},
    {0, "assignments", 0, "FILE", "write each row's cluster and distance as CSV; - is standard "
     "output",
     NULL, EXPORT | RUN | TREE, NEED_CLUSTERS, FIELD(output, assignments_path)},
    {0, "centres", 0, "FILE", "write the centres as CSV, in the data's own units",
     NULL, EXPORT | RUN | TREE, NEED_CLUSTERS, FIELD(output, centres_path)},
    {0, "force", 0, NULL, "replace a file that exists",
     NULL, CLUSTERING & ~WINDOW, NEED_NO_WINDOW, FIELD(on, force)},
    {0, "trace", 0, NULL, "list the clusters at every iteration or merge",
     NULL, RUN | TREE, NEED_NO_WINDOW, FIELD(on, trace)},
    {0, "json", 0, NULL, "report in JSON",
     NULL, RUN | TREE | SWEEP, NEED_NO_WINDOW, FIELD(on, json)},
    {0, "newick", 0, NULL, "print the tree in Newick form",
     NULL, TREE, NEED_NO_WINDOW, FIELD(on, newick)},

    {"General",
     "timing", 0, NULL, "report how long each stage takes",
     NULL, ALL, FIELD(on, timing)},
    {0, "threads", 0, "N", "how many threads to use, which changes no result",
     "all cores", ALL, FIELD(count, threads), .least = 1, .most = 256},
    {0, "help", 'h', NULL, "show the help; after a command, only what that command takes",
     NULL, ALL, FIELD(on, help)},
    {0, "version", 0, NULL, "show the versions of kreel and its libraries",
     NULL, ALL, FIELD(on, version)},
    {0},
};
// clang-format on

G_STATIC_ASSERT(G_N_ELEMENTS(option_table) <= MOST_OPTIONS);
