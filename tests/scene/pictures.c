// Each page, layer, phase and theme, against its reference picture.
#include "fixture.h"
#include "reference.h"
#include "task/sweep/sweep.h"

#include "task/compare/comparison.h"

typedef struct {
    const char *name;
    const Method *method;
    const Task *task;
    size_t features;
    double playhead; // 0 for the end
    View view;       // what is added to the default
    StartKind start;
    bool unclassed;
    bool no_trails;
    bool overview;
} Picture;

static const Picture pictures[] = {
    {.name = "kmeans-seeds", .method = &kmeans_method, .features = 2, .playhead = 0.25},
    {.name = "kmeans-assign", .method = &kmeans_method, .features = 2, .playhead = 1.5},
    {.name = "kmeans-moving", .method = &kmeans_method, .features = 2, .playhead = 0.75},
    {.name = "kmeans-move", .method = &kmeans_method, .features = 2, .playhead = 1},
    {.name = "kmeans-strip", .method = &kmeans_method, .features = 1, .unclassed = true},
    {.name = "kmeans-box", .method = &kmeans_method, .features = 5},
    {.name = "kmeans-dark", .method = &kmeans_method, .features = 3, .view.theme = THEME_DARK},
    {.name = "kmeans-no-trails", .method = &kmeans_method, .features = 2, .no_trails = true},
    {.name = "kmeans-lines", .method = &kmeans_method, .features = 2, .view.spokes = true},
    {.name = "kmeans-classes", .method = &kmeans_method, .features = 2, .view.by_class = true},
    {.name = "kmeans-loadings", .method = &kmeans_method, .features = 5, .view.loadings = true},
    {.name = "kmeans-only", .method = &kmeans_method, .features = 2, .view.only_cluster = 2},
    {.name = "kmeans-plus-plus",
     .method = &kmeans_method,
     .features = 2,
     .playhead = 0.16,
     .start = START_PLUS_PLUS},
    {.name = "mixture-fit", .method = &gmm_method, .features = 2, .playhead = 0.5},
    {.name = "mixture-share", .method = &gmm_method, .features = 2, .playhead = 1},
    {.name = "mixture-strip", .method = &gmm_method, .features = 1, .unclassed = true},
    {.name = "mixture-dark", .method = &gmm_method, .features = 3, .view.theme = THEME_DARK},
    {.name = "dbscan-count", .method = &dbscan_method, .features = 2, .playhead = 1},
    {.name = "dbscan-wave", .method = &dbscan_method, .features = 2, .playhead = 4},
    {.name = "dbscan-strip", .method = &dbscan_method, .features = 1, .unclassed = true},
    {.name = "dbscan-dark", .method = &dbscan_method, .features = 3, .view.theme = THEME_DARK},
    {.name = "tree-merging", .method = &tree_method, .features = 2, .playhead = 14.5},
    {.name = "tree-dark",
     .method = &tree_method,
     .features = 5,
     .view = {.theme = THEME_DARK, .by_class = true, .loadings = true}},
    {.name = "tree-overview", .method = &tree_method, .features = 2, .overview = true},
    {.name = "tree-heat-map",
     .method = &tree_method,
     .features = 5,
     .view.heat_map = true,
     .overview = true},
    {.name = "result", .task = &result_task, .features = 5},
    {.name = "result-dark",
     .task = &result_task,
     .features = 2,
     .view = {.theme = THEME_DARK, .only_cluster = 2}},
    {.name = "compare", .task = &compare_task, .features = 2, .unclassed = true},
    {.name = "compare-running",
     .task = &compare_task,
     .features = 5,
     .playhead = 14.5,
     .view.theme = THEME_DARK},
    {.name = "check", .task = &check_task, .features = 2},
    {.name = "sweep", .task = &sweep_task, .features = 2},
    {.name = "sweep-dark", .task = &sweep_task, .features = 5, .view.theme = THEME_DARK},
};

static void test_pictures_are_as_they_were(void)
{
    write_text("answer.txt", "0 1 2 0 1 2 0 1 2 0 0 2 0 1 2 0 1 2 2 1 2\n");
    for (const Picture *picture = pictures; picture < pictures + G_N_ELEMENTS(pictures);
         picture++) {
        Blobs blobs = {.rows = 21,
                       .features = picture->features,
                       .classes = picture->unclassed ? 0 : 3,
                       .stem = "x",
                       .seed = 4};
        Recipe recipe = fixture_recipe(blobs_write(blobs), 3);
        g_autoptr(GArray) ks = ks_up_to(4);
        recipe.method = picture->method ? picture->method : recipe.method;
        recipe.options.start.kind = picture->start;
        g_autoptr(Scene) scene =
            fixture_study(recipe, picture->task, (TaskOptions){.ks = ks, .answer = "answer.txt"});
        g_auto(Frame) frame = fixture_frame(scene);
        View usual = frame.view;
        frame.view = picture->view;
        frame.view.camera = usual.camera;
        frame.view.trails = !picture->no_trails;
        frame.playhead = picture->playhead > 0 ? picture->playhead : frame.playhead;
        frame.overview = picture->overview;
        g_autoptr(DrawList) list = fixture_draw(&frame);
        assert_like_reference(list, picture->name);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/pictures/are-as-they-were", test_pictures_are_as_they_were);
    return g_test_run();
}
