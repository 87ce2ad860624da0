#include "encode/video.h"

#include <libavformat/avformat.h>
#include <libavutil/opt.h>

struct Muxer {
    const OutFile *file;
    AVFormatContext *context;
    AVRational frame_time;
    bool holds_packet;
    bool midway; // between the first packet and the trailer
};

static bool check(const Muxer *muxer, int status, GError **error)
{
    return status >= 0 || outfile_fail(muxer->file, av_err2str(status), error);
}

static int add_stream(AVFormatContext *context, const AVCodecContext *encoder, uint32_t codec_tag)
{
    AVStream *stream = allocated(avformat_new_stream(context, NULL));
    stream->time_base = encoder->time_base;
    stream->avg_frame_rate = encoder->framerate;
    stream->sample_aspect_ratio = encoder->sample_aspect_ratio;
    int status = avcodec_parameters_from_context(stream->codecpar, encoder);
    stream->codecpar->codec_tag = codec_tag;
    return status;
}

static int begin(Muxer *muxer, const MuxerSettings *settings, const AVCodecContext *encoder)
{
    // Without the prefix, a name with a colon is taken for a protocol.
    g_autofree char *url = g_strconcat("file:", muxer->file->temporary, NULL);
    int status = avformat_alloc_output_context2(&muxer->context, NULL, settings->name, url);
    if (status >= 0)
        status = add_stream(muxer->context, encoder, settings->codec_tag);
    if (status >= 0)
        status = av_set_options_string(muxer->context->priv_data, settings->options, "=", ",");
    if (status >= 0)
        status = avio_open(&muxer->context->pb, url, AVIO_FLAG_WRITE);
    return status < 0 ? status : avformat_write_header(muxer->context, NULL);
}

Muxer *muxer_open(const OutFile *file, const MuxerSettings *settings, const AVCodecContext *encoder,
                  GError **error)
{
    g_autoptr(Muxer) muxer = g_new(Muxer, 1);
    *muxer = (Muxer){
        .file = file, .frame_time = encoder->time_base, .holds_packet = settings->holds_packet};
    return check(muxer, begin(muxer, settings, encoder), error) ? g_steal_pointer(&muxer) : NULL;
}

bool muxer_write(Muxer *muxer, AVPacket *packet, GError **error)
{
    muxer->midway = true;
    packet->duration = 1; // or MP4 loses its last frame
    av_packet_rescale_ts(packet, muxer->frame_time, muxer->context->streams[0]->time_base);
    return check(muxer, av_write_frame(muxer->context, packet), error);
}

bool muxer_finish(Muxer *muxer, GError **error)
{
    muxer->midway = false;
    // A full disk may show only now.
    return check(muxer, av_write_trailer(muxer->context), error) &&
           check(muxer, avio_closep(&muxer->context->pb), error);
}

void muxer_free(Muxer *muxer)
{
    if (muxer->midway && muxer->holds_packet)
        av_write_trailer(muxer->context);
    if (muxer->context)
        avio_closep(&muxer->context->pb);
    avformat_free_context(muxer->context);
    g_free(muxer);
}
