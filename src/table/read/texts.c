#include "table/read/texts.h"

enum { BLOCK_ROWS = 1 << 14, LONGEST_CELL = 1 << 12 };

static void text_block_clear(gpointer data)
{
    TextBlock *block = data;
    g_free(block->starts);
    if (block->bytes)
        g_string_free(block->bytes, TRUE);
}

Texts *texts_new(void)
{
    GArray *texts = g_array_new(FALSE, FALSE, sizeof(TextBlock));
    g_array_set_clear_func(texts, text_block_clear);
    return texts;
}

void texts_add_block(Texts *texts, size_t most_rows)
{
    TextBlock block = {.first_row = texts_count(texts),
                       .starts = g_new(uint32_t, most_rows + 1),
                       .bytes = g_string_sized_new(most_rows)};
    block.starts[0] = 0;
    g_array_append_val(texts, block);
}

void text_block_add(TextBlock *block, const Cell *cells, const size_t *columns, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Cell cell = cells[columns[i]];
        cell.text.end = cell.text.start + MIN(span_length(cell.text), LONGEST_CELL);
        size_t length = span_length(cell.text);
        if (cell.quote && memchr(cell.text.start, cell.quote, length)) {
            cell_append(cell, block->bytes);
        } else {
            // Half the work of g_string_append_len, in every row.
            size_t used = block->bytes->len;
            memcpy(g_string_set_size(block->bytes, used + length)->str + used, cell.text.start,
                   length);
        }
        g_string_append_c(block->bytes, i + 1 < count ? ' ' : '\0');
    }
    block->starts[++block->rows] = (uint32_t)block->bytes->len;
}

size_t texts_count(const Texts *texts)
{
    const TextBlock *last =
        texts->len > 0 ? &g_array_index(texts, TextBlock, texts->len - 1) : NULL;
    return last ? last->first_row + last->rows : 0;
}

void texts_take_block(Texts *texts, TextBlock *block)
{
    block->first_row = texts_count(texts);
    g_array_append_val(texts, *block);
    *block = (TextBlock){0};
}

void texts_add(Texts *texts, Span text)
{
    if (texts_count(texts) % BLOCK_ROWS == 0)
        texts_add_block(texts, BLOCK_ROWS);
    text_block_add(&g_array_index(texts, TextBlock, texts->len - 1), &(Cell){.text = text},
                   &(size_t){0}, 1);
}

Span texts_row(const Texts *texts, size_t row)
{
    const TextBlock *block = &g_array_index(texts, TextBlock, 0);
    for (size_t count = texts->len; count > 1; count -= count / 2)
        if (block[count / 2].first_row <= row)
            block += count / 2;
    return text_block_row(block, row - block->first_row);
}
