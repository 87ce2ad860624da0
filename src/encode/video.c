#include "encode/video.h"

#include "encode/container.h"
#include "util/blocks.h"

#include <omp.h>

// Segments come in multiples of this, which the usual numbers of threads share evenly.
enum { SEGMENT_GROUP = 4 };

typedef struct {
    const Film *film;
    const VideoSettings *settings;
    size_t segments;
    Muxer *muxer;
    Job *job;
    atomic_size_t turn; // the segment whose packets the file takes next
    atomic_size_t frames_done;
    atomic_bool failed;
} Video;

static size_t count_segments(const Film *film)
{
    size_t needed = blocks_needed(film->frames, LONGEST_SEGMENT);
    return MIN(round_up_to_blocks(needed, SEGMENT_GROUP), film->frames);
}

static size_t first_frame(const Video *video, size_t segment)
{
    return video->film->frames * segment / video->segments;
}

static bool write_packets(const Video *video, GPtrArray *packets, GError **error)
{
    for (guint i = 0; i < packets->len; i++)
        if (!muxer_write(video->muxer, packets->pdata[i], error))
            return false;
    g_ptr_array_set_size(packets, 0);
    return true;
}

// What one thread draws with.
typedef struct {
    DrawList *list;
    CpuRenderer *renderer;
    AVFrame *frame;
    bool is_holding; // it has the film's last picture, which the remaining frames repeat
} Worker;

static bool paint(const Video *video, Worker *worker, const AVCodecContext *encoder, size_t frame,
                  GError **error)
{
    worker->frame->pts = (int64_t)frame;
    if (worker->is_holding)
        return true;
    worker->is_holding = frame >= video->film->frames - video->film->hold;
    video->film->compose(video->film, frame, worker->list);
    return frame_fill(worker->frame, encoder, cpu_render(worker->renderer, worker->list),
                      video->settings->palette, error);
}

static AVCodecContext *open_encoder(const Film *film, const VideoSettings *settings, GError **error)
{
    return encoder_open(settings->codec, film->format, settings->muxer.global_header, error);
}

// Each segment has a new encoder, so its bytes do not depend on other segments, or on the thread
// that takes it. They wait in `packets` until it is the segment's turn. False with no error if an
// earlier segment has failed.
static bool encode_segment(Video *video, Worker *worker, size_t segment, GPtrArray *packets,
                           GError **error)
{
    g_autoptr(AVCodecContext) encoder =
        video->failed ? NULL : open_encoder(video->film, video->settings, error);
    if (!encoder)
        return false;
    size_t end = first_frame(video, segment + 1);
    for (size_t frame = first_frame(video, segment); frame < end; frame++) {
        if (video->failed || !job_continues(video->job, error) ||
            !paint(video, worker, encoder, frame, error) ||
            !encoder_send(encoder, worker->frame, packets, error) ||
            (video->turn == segment && !write_packets(video, packets, error)))
            return false;
        job_report(video->job, video->frames_done++, video->film->frames);
    }
    return encoder_send(encoder, NULL, packets, error);
}

static void packet_release(void *packet)
{
    packet_free(packet);
}

// Every thread of the team calls this. The first failure in the film's order is the one reported.
static void work(Video *video, GError **error)
{
    g_autoptr(DrawList) list = draw_list_new();
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    g_autoptr(AVFrame) frame = allocated(av_frame_alloc());
    Worker worker = {.list = list, .renderer = renderer, .frame = frame};
    g_autoptr(GPtrArray) packets = g_ptr_array_new_with_free_func(packet_release);
    g_autoptr(GError) failure = NULL;
#pragma omp for ordered schedule(dynamic)
    for (size_t segment = 0; segment < video->segments; segment++) {
        bool good = encode_segment(video, &worker, segment, packets, &failure);
#pragma omp ordered
        if (good && !video->failed && write_packets(video, packets, &failure)) {
            video->turn++;
        } else if (!video->failed) {
            video->failed = true;
            g_propagate_error(error, g_steal_pointer(&failure));
        }
    }
}

// The stream's description comes from an encoder like those of the segments.
static Muxer *open_muxer(const Film *film, const VideoSettings *settings, const OutFile *file,
                         GError **error)
{
    g_autoptr(AVCodecContext) encoder = open_encoder(film, settings, error);
    return encoder ? muxer_open(file, &settings->muxer, encoder, error) : NULL;
}

bool video_write(const Film *film, const VideoSettings *settings, const OutFile *file, Job *job,
                 GError **error)
{
    size_t segments = settings->is_one_segment ? 1 : count_segments(film);
    size_t threads = budget_threads(film->format, settings->codec->bytes_per_pixel,
                                    MIN(segments, (size_t)omp_get_max_threads()), error);
    g_autoptr(Muxer) muxer = threads > 0 ? open_muxer(film, settings, file, error) : NULL;
    if (!muxer)
        return false;
    Video video = {
        .film = film,
        .settings = settings,
        .segments = segments,
        .muxer = muxer,
        .job = job,
    };
#pragma omp parallel num_threads(threads)
    work(&video, error);
    return !video.failed && muxer_finish(muxer, error);
}
