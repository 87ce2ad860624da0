#include "window/page.h"

#include <math.h>

Sheet sheet_copy(const Sheet *sheet)
{
    Sheet copy = *sheet;
    copy.study = study_ref(sheet->study);
    copy.earlier = sheet->earlier ? run_ref(sheet->earlier) : NULL;
    return copy;
}

void sheet_clear(Sheet *sheet)
{
    g_clear_pointer(&sheet->earlier, run_unref);
    g_clear_pointer(&sheet->study, study_unref);
}

const PageKind *page_kind(const Sheet *sheet)
{
    static const PageKind *const kinds[] = {
        [PAGE_KMEANS] = &kmeans_page,
        [PAGE_TREE] = &tree_page,
        [PAGE_SWEEP] = &sweep_page,
    };
    return kinds[sheet->study->page];
}

size_t sheet_step(const Sheet *sheet)
{
    return (size_t)fmax(ceil(sheet->playhead), page_kind(sheet)->start);
}
