#include "encode/video.h"

#include "util/blocks.h"

#include <libavformat/avformat.h>
#include <libavutil/opt.h>

// Segments come in multiples of this, which the usual numbers of threads share evenly.
enum { SEGMENT_GROUP = 4 };

typedef struct {
    const Film *film;
    Codec codec;
    const Palette *palette; // NULL but for a GIF
    const OutFile *file;
    AVFormatContext *muxer;
    Job *job;
    size_t segments;
    atomic_size_t turn; // the segment whose packets the file takes next
    atomic_size_t frames_done;
    atomic_bool failed;
} Video;

// What one thread draws with.
typedef struct {
    DrawList *list;
    CpuRenderer *renderer;
    AVFrame *frame;
    bool is_holding;    // it has the film's last picture, which the remaining frames repeat
    GPtrArray *packets; // which wait until it is their segment's turn
} Worker;

static bool check_file(const Video *video, int status, GError **error)
{
    return status >= 0 || outfile_fail(video->file, av_err2str(status), error);
}

static bool check_encoder(int status, GError **error)
{
    return status >= 0 || fail(error, "encoding failed: %s", av_err2str(status));
}

static AVCodecContext *open_encoder(const Video *video, GError **error)
{
    return encoder_open(video->codec, video->film->format,
                        video->muxer->oformat->flags & AVFMT_GLOBALHEADER, error);
}

static bool paint(const Video *video, Worker *worker, const AVCodecContext *encoder, size_t number,
                  GError **error)
{
    AVFrame *frame = worker->frame;
    frame->pts = (int64_t)number;
    if (worker->is_holding)
        return true;
    worker->is_holding = number >= video->film->frames - video->film->hold;
    video->film->compose(video->film, number, worker->list);
    Image image = cpu_render(worker->renderer, worker->list);
    frame->format = encoder->pix_fmt;
    frame->width = image.width;
    frame->height = image.height;
    frame->color_range = encoder->color_range;
    frame->quality = encoder->global_quality;
    // The encoder may still be reading the last picture.
    int status = frame->buf[0] ? av_frame_make_writable(frame) : av_frame_get_buffer(frame, 0);
    if (!check_encoder(status, error))
        return false;
    if (video->palette) {
        palette_apply(video->palette, image, frame->data[0], frame->linesize[0]);
        memcpy(frame->data[1], video->palette->colours, AVPALETTE_SIZE);
    } else {
        bool full_range = frame->color_range == AVCOL_RANGE_JPEG;
        SIMD_PICK(yuv_kernels)->convert(image, full_range, frame->data, frame->linesize);
    }
    return true;
}

// Appends the packets that are then ready. `frame` is NULL at the end.
static bool encode(AVCodecContext *encoder, const AVFrame *frame, GPtrArray *packets,
                   GError **error)
{
    g_autoptr(AVPacket) packet = ffmpeg_allocated(av_packet_alloc());
    int status = avcodec_send_frame(encoder, frame);
    while (status >= 0 && (status = avcodec_receive_packet(encoder, packet)) >= 0)
        g_ptr_array_add(packets, ffmpeg_allocated(av_packet_clone(packet)));
    return status == AVERROR(EAGAIN) || status == AVERROR_EOF || check_encoder(status, error);
}

static bool write_packets(const Video *video, GPtrArray *packets, GError **error)
{
    AVRational frame_time = {1, video->film->format.fps};
    for (guint i = 0; i < packets->len; i++) {
        AVPacket *packet = packets->pdata[i];
        packet->duration = 1; // or MP4 loses its last frame
        av_packet_rescale_ts(packet, frame_time, video->muxer->streams[0]->time_base);
        if (!check_file(video, av_write_frame(video->muxer, packet), error))
            return false;
    }
    g_ptr_array_set_size(packets, 0);
    return true;
}

// Each segment has a new encoder, so its bytes do not depend on other segments, or on the thread
// that takes it. False with no error if an earlier segment has failed.
static bool encode_segment(Video *video, Worker *worker, size_t segment, GError **error)
{
    g_autoptr(AVCodecContext) encoder = video->failed ? NULL : open_encoder(video, error);
    if (!encoder)
        return false;
    size_t frames = video->film->frames;
    size_t end = frames * (segment + 1) / video->segments;
    for (size_t frame = frames * segment / video->segments; frame < end; frame++) {
        if (video->failed || !job_continues(video->job, error) ||
            !paint(video, worker, encoder, frame, error) ||
            !encode(encoder, worker->frame, worker->packets, error) ||
            (video->turn == segment && !write_packets(video, worker->packets, error)))
            return false;
        job_report(video->job, ++video->frames_done, frames);
    }
    return encode(encoder, NULL, worker->packets, error);
}

// Every thread of the team calls this. The first failure in the film's order is the one reported.
static void work(Video *video, GError **error)
{
    g_autoptr(DrawList) list = draw_list_new();
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    g_autoptr(AVFrame) frame = ffmpeg_allocated(av_frame_alloc());
    g_autoptr(GPtrArray) packets = g_ptr_array_new_with_free_func(ffmpeg_packet_free);
    Worker worker = {.list = list, .renderer = renderer, .frame = frame, .packets = packets};
    g_autoptr(GError) failure = NULL;
#pragma omp for ordered schedule(dynamic)
    for (size_t segment = 0; segment < video->segments; segment++) {
        bool good = encode_segment(video, &worker, segment, &failure);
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
static bool write_header(const Video *video, const Container *container, GError **error)
{
    g_autoptr(AVCodecContext) encoder = open_encoder(video, error);
    if (!encoder)
        return false;
    AVFormatContext *muxer = video->muxer;
    AVStream *stream = ffmpeg_allocated(avformat_new_stream(muxer, NULL));
    stream->time_base = encoder->time_base;
    stream->avg_frame_rate = encoder->framerate;
    stream->sample_aspect_ratio = encoder->sample_aspect_ratio;
    int status = avcodec_parameters_from_context(stream->codecpar, encoder);
    if (g_str_equal(container->muxer, "avi"))
        stream->codecpar->codec_tag = codec_table[video->codec].avi_tag;
    if (video->palette)
        av_opt_set_int(muxer->priv_data, "final_delay",
                       GIF_TICKS_PER_SECOND / video->film->format.fps, 0);
    if (status >= 0)
        status = av_set_options_string(muxer->priv_data, container->muxer_options, "=", ",");
    if (status >= 0)
        status = avio_open(&muxer->pb, muxer->url, AVIO_FLAG_WRITE);
    return check_file(video, status < 0 ? status : avformat_write_header(muxer, NULL), error);
}

// A GIF cannot join the output of several encoders.
static size_t count_segments(const Film *film, Codec codec)
{
    size_t needed = blocks_needed(film->frames, LONGEST_SEGMENT);
    return codec == CODEC_GIF ? 1 : MIN(round_up_to_blocks(needed, SEGMENT_GROUP), film->frames);
}

static bool write_frames(Video *video, int threads, GError **error)
{
#pragma omp parallel num_threads(MIN((size_t)threads, video->segments))
    work(video, error);
    // GIF's muxer keeps its last packet back, and only the trailer frees that.
    if (video->failed && video->palette && video->muxer->streams[0]->nb_frames > 0)
        av_write_trailer(video->muxer);
    // A full disk may show only now.
    return !video->failed && check_file(video, av_write_trailer(video->muxer), error) &&
           check_file(video, avio_closep(&video->muxer->pb), error);
}

bool video_write(const Film *film, Encoding encoding, int threads, const OutFile *file, Job *job,
                 GError **error)
{
    g_autofree Palette *palette = encoding.codec == CODEC_GIF ? palette_new(film, job) : NULL;
    Video video = {
        .film = film,
        .codec = encoding.codec,
        .palette = palette,
        .file = file,
        .job = job,
        .segments = count_segments(film, encoding.codec),
    };
    // Without the prefix, a name with a colon is taken for a protocol.
    g_autofree char *url = g_strconcat("file:", file->temporary, NULL);
    int status = avformat_alloc_output_context2(&video.muxer, NULL, encoding.container->muxer, url);
    if (!check_file(&video, status, error))
        return false;
    bool written =
        write_header(&video, encoding.container, error) && write_frames(&video, threads, error);
    avio_closep(&video.muxer->pb);
    avformat_free_context(video.muxer);
    return written;
}
