#include "util/error.h"

typedef struct {
    Remedy remedies[MOST_REMEDIES + 1];
} KreelErrorPrivate;

static void kreel_error_private_init(KreelErrorPrivate *extra)
{
    *extra = (KreelErrorPrivate){0};
}

static void kreel_error_private_copy(const KreelErrorPrivate *from, KreelErrorPrivate *to)
{
    *to = *from;
}

static void kreel_error_private_clear(KreelErrorPrivate *extra G_GNUC_UNUSED)
{
}

G_DEFINE_EXTENDED_ERROR(KreelError, kreel_error)

void error_offer(GError **error, const char *option, const char *value)
{
    if (!error || !*error)
        return;
    Remedy *remedies = kreel_error_get_private(*error)->remedies;
    size_t count = 0;
    while (remedies[count].option)
        count++;
    g_assert(count < MOST_REMEDIES);
    remedies[count] = (Remedy){option, g_intern_string(value)};
}

const Remedy *error_remedies(const GError *error)
{
    static const Remedy none = {0};
    return error->domain == KREEL_ERROR ? kreel_error_get_private(error)->remedies : &none;
}
