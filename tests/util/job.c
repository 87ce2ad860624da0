#include "util/job.h"

static void test_nested_work_fills_its_own_share_and_never_goes_back(void)
{
    Job job = {0};
    Job *half = job_part(&job, 0.5, 1);
    g_assert_cmpfloat(job.progress, ==, 0.5);
    Job *quarter = job_part(half, 0, 0.5);
    job_report(quarter, 1, 2);
    g_assert_cmpfloat(job.progress, ==, 0.625);
    job_report(quarter, 0, 2);
    job_report(job_part(half, 0, 0), 1, 1);
    g_assert_cmpfloat(job.progress, ==, 0.625);
    job_report(quarter, 9, 2);
    g_assert_cmpfloat(job.progress, ==, 0.75);
    g_assert_false(job_cancelled(quarter));
    job.cancelled = true;
    g_assert_true(job_cancelled(quarter));
}

static void test_the_time_left_goes_by_the_stage_alone(void)
{
    Job job = {0};
    Job *stage = job_stage(&job, 0.5, 1, "Clustering");
    job_report(job_stage(stage, 0, 1, "nested"), 1, 4);
    g_assert_cmpstr(job.activity, ==, "Clustering");
    gint64 second = G_USEC_PER_SEC;
    g_assert_cmpstr(job_time_left(&job, job.stage_began + second).text, ==, "");
    g_assert_cmpstr(job_time_left(&job, job.stage_began + 10 * second).text, ==, "about 30 s left");
    g_assert_cmpstr(job_time_left(&job, job.stage_began + 60 * second).text, ==,
                    "about 3 min left");
}

static void test_a_stage_is_told_unless_it_is_within_another(void)
{
    Job job = {0};
    Job *stage = job_stage(job_part(&job, 0.5, 1), 0, 0.5, "Writing");
    job_report(job_stage(job_part(stage, 0, 1), 0, 1, "nested"), 1, 2);
    g_assert_cmpstr(job.activity, ==, "Writing");
    g_assert_cmpfloat(job.progress, ==, 0.625);
    gint64 later = job.stage_began + 5 * G_TIME_SPAN_SECOND;
    g_assert_cmpstr(job_time_left(&job, later).text, ==, "about 5 s left");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/job/shares", test_nested_work_fills_its_own_share_and_never_goes_back);
    g_test_add_func("/job/time-left", test_the_time_left_goes_by_the_stage_alone);
    g_test_add_func("/job/stages", test_a_stage_is_told_unless_it_is_within_another);
    return g_test_run();
}
