#include "encode/export.h"

#include "encode/container.h"

#include <libavutil/log.h>

bool export_film(const Film *film, Encoding encoding, OutFile *file, Job *job, GError **error)
{
    av_log_set_level(AV_LOG_QUIET);
    job_report(job, 0, 1);
    Codec codec = encoding_codec(encoding, film->format);
    if (!encoding_check(encoding, film->format, error) ||
        !encoding_container(encoding)->write(film, codec, file, job, error) ||
        !job_continues(job, error) || !outfile_commit(file, error))
        return false;
    job_report(job, 1, 1);
    return true;
}
