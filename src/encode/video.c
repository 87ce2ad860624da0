#include "encode/video.h"

#include "encode/converter.h"
#include "encode/jpeg.h"
#include "encode/muxer.h"

#include <omp.h>

// A worker holds about a dozen bytes for each pixel, so together they stay near 1 GB.
enum { MOST_PIXELS_AT_ONCE = 80 * 1000 * 1000 };

typedef struct {
    const Film *film;
    AVCodecContext *encoder; // describes the stream, and encodes it unless the workers do
    const Converter *converter;
    Muxer *muxer;
    Job *job;
    atomic_bool failed;
} Video;

// One thread's tools, and the last picture that it made.
typedef struct {
    DrawList *list, *drawn;
    CpuRenderer *renderer;
    bool has_drawn;
    AVFrame *frame;  // for the shared encoder
    JpegCoder *jpeg; // instead of that one, since a JPEG owes nothing to other frames
    AVPacket *packet;
    GError *error;
} Worker;

static Worker worker_make(const Video *video)
{
    Worker worker = {
        .list = draw_list_new(),
        .drawn = draw_list_new(),
        .renderer = cpu_renderer_new(),
        .frame = allocated(av_frame_alloc()),
        .packet = allocated(av_packet_alloc()),
    };
    if (video->encoder->codec_id == AV_CODEC_ID_MJPEG)
        worker.jpeg = jpeg_coder_new(video->film->format, &worker.error);
    return worker;
}

static void worker_clear(Worker *worker)
{
    draw_list_free(worker->list);
    draw_list_free(worker->drawn);
    cpu_renderer_free(worker->renderer);
    frame_free(worker->frame);
    g_clear_pointer(&worker->jpeg, jpeg_coder_free);
    packet_free(worker->packet);
    g_clear_error(&worker->error);
}

// Everything that needs no other frame. A picture that has not changed is not made again.
static bool prepare_frame(const Video *video, Worker *worker, size_t number)
{
    DrawList *list = worker->list;
    video->film->compose(video->film, number, list);
    if (worker->has_drawn && draw_list_equal(list, worker->drawn))
        return true;
    worker->list = worker->drawn;
    worker->drawn = list;
    worker->has_drawn = true;
    Image image = cpu_render(worker->renderer, list);
    if (worker->jpeg)
        return jpeg_encode(worker->jpeg, image, worker->packet, &worker->error);
    converter_fill(video->converter, image, worker->frame);
    return true;
}

// Gives the shared encoder a frame, or NULL at the end, and writes whatever it has ready.
static bool encode_in_order(const Video *video, const AVFrame *frame, GError **error)
{
    g_autoptr(AVPacket) packet = allocated(av_packet_alloc());
    int status = avcodec_send_frame(video->encoder, frame);
    while (status >= 0 && (status = avcodec_receive_packet(video->encoder, packet)) >= 0)
        if (!job_continues(video->job, error) || !muxer_write(video->muxer, packet, error))
            return false;
    return status == AVERROR(EAGAIN) || status == AVERROR_EOF || encoder_check(status, error);
}

static bool write_frame(const Video *video, Worker *worker, size_t number)
{
    if (!job_continues(video->job, &worker->error))
        return false;
    job_report(video->job, number, video->film->frames);
    if (worker->jpeg) {
        worker->packet->pts = worker->packet->dts = (int64_t)number;
        return muxer_write(video->muxer, worker->packet, &worker->error);
    }
    worker->frame->pts = (int64_t)number;
    return encode_in_order(video, worker->frame, &worker->error);
}

static size_t count_pictures(const Film *film)
{
    return film->frames - film->hold + 1;
}

// Every thread of the team calls this. The first failure in the film's order is the one reported.
static void work(Video *video, GError **error)
{
    Worker worker = worker_make(video);
    size_t pictures = count_pictures(video->film);
#pragma omp for ordered schedule(dynamic)
    for (size_t picture = 0; picture < pictures; picture++) {
        if (video->failed)
            continue;
        bool good = !worker.error && prepare_frame(video, &worker, picture);
        size_t end = picture + 1 < pictures ? picture + 1 : video->film->frames;
#pragma omp ordered
        if (!video->failed) {
            for (size_t number = picture; good && number < end; number++)
                good = write_frame(video, &worker, number);
            if (!good) {
                video->failed = true;
                g_propagate_error(error, g_steal_pointer(&worker.error));
            }
        }
    }
    worker_clear(&worker);
}

static int count_workers(const Film *film)
{
    size_t affordable = MOST_PIXELS_AT_ONCE / ((size_t)film->format.width * film->format.height);
    size_t useful = MIN(count_pictures(film), (size_t)omp_get_max_threads());
    return (int)CLAMP(affordable, 1, useful);
}

bool video_write(const Film *film, Encoding encoding, const OutFile *file, Job *job, GError **error)
{
    g_autoptr(AVCodecContext) encoder = encoder_open(encoding, film->format, error);
    if (!encoder)
        return false;
    g_autofree Palette *palette = NULL;
    if (encoding.container == CONTAINER_GIF && !(palette = palette_new(film, job, error)))
        return false;
    g_autoptr(Muxer) muxer = muxer_open(file, encoding.container, encoder, error);
    if (!muxer)
        return false;
    g_autoptr(Converter) converter = converter_new(encoder, palette);
    Video video = {film, encoder, converter, muxer, job, false};
#pragma omp parallel num_threads(count_workers(film))
    work(&video, error);
    return !video.failed && encode_in_order(&video, NULL, error) && muxer_finish(muxer, error);
}
