/* A span that does not fit is cut at its loosest operators, and the pieces fill lines. One that has
 * no operator is entered at its longest pair of brackets. */
#include "emit/wrap.h"

enum { INDENT = 4, LEAST_ROOM = 40, DEEPEST = 24 };

/* Loosest first. */
typedef enum Joint {
    JOINT_SEMICOLON,
    JOINT_COMMA,
    JOINT_CONDITIONAL,
    JOINT_OR,
    JOINT_AND,
    JOINT_COMPARISON,
    JOINT_BITS,
    JOINT_SUM,
    JOINT_PRODUCT,
    JOINT_NONE,
} Joint;

typedef struct Span {
    const char *start, *end;
} Span;

typedef struct Wrapper {
    Text *text;
    size_t line_start, width;
    uint32_t depth;
} Wrapper;

static size_t span_length(Span span)
{
    return (size_t)(span.end - span.start);
}

static bool opens(char c)
{
    return c == '(' || c == '[' || c == '{';
}

/* Past one character, or past all of a string or a pair of brackets. */
static const char *skip(const char *at, const char *end)
{
    int depth = 0;
    do {
        if (*at == '"')
            for (at++; at + 1 < end && *at != '"'; at++)
                at += *at == '\\';
        depth += opens(*at) - (*at == ')' || *at == ']' || *at == '}');
    } while (++at < end && depth > 0);
    return at < end ? at : end;
}

/* What kind of break the character at `at`, which is not a span's first, can become. */
static Joint joint_at(const char *at)
{
    static const struct {
        char text[4];
        Joint joint;
    } operators[] = {
        {"? ", JOINT_CONDITIONAL}, {": ", JOINT_CONDITIONAL}, {"|| ", JOINT_OR},
        {"&& ", JOINT_AND},        {"== ", JOINT_COMPARISON}, {"!= ", JOINT_COMPARISON},
        {"< ", JOINT_COMPARISON},  {"<= ", JOINT_COMPARISON}, {"> ", JOINT_COMPARISON},
        {">= ", JOINT_COMPARISON}, {"| ", JOINT_BITS},        {"^ ", JOINT_BITS},
        {"& ", JOINT_BITS},        {"<< ", JOINT_BITS},       {">> ", JOINT_BITS},
        {"+ ", JOINT_SUM},         {"- ", JOINT_SUM},         {"* ", JOINT_PRODUCT},
        {"/ ", JOINT_PRODUCT},     {"% ", JOINT_PRODUCT},
    };
    if (*at != ' ')
        return JOINT_NONE;
    if (at[-1] == ';' || at[-1] == ',')
        return at[-1] == ';' ? JOINT_SEMICOLON : JOINT_COMMA;
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        const char *text = operators[i].text;
        if (at[1] == text[0] && strncmp(at + 1, text, strlen(text)) == 0)
            return operators[i].joint;
    }
    return JOINT_NONE;
}

static Joint loosest_joint(Span span)
{
    Joint loosest = JOINT_NONE;
    for (const char *at = skip(span.start, span.end); at < span.end; at = skip(at, span.end)) {
        Joint joint = joint_at(at);
        loosest = joint < loosest ? joint : loosest;
    }
    return loosest;
}

/* What the longest pair of brackets holds; empty if there is none. */
static Span longest_group(Span span)
{
    Span longest = {span.end, span.end};
    for (const char *at = span.start, *next; at < span.end; at = next) {
        next = skip(at, span.end);
        if (opens(*at) && (size_t)(next - at) > span_length(longest) + 2)
            longest = (Span){at + 1, next - 1};
    }
    return longest;
}

static size_t column(const Wrapper *wrapper)
{
    return wrapper->text->length - wrapper->line_start;
}

static void put(Wrapper *wrapper, const char *start, const char *end)
{
    text_bytes(wrapper->text, start, (size_t)(end - start));
}

static void break_line(Wrapper *wrapper, size_t indent)
{
    text_char(wrapper->text, '\n');
    wrapper->line_start = wrapper->text->length;
    for (size_t i = 0; i < indent; i++)
        text_char(wrapper->text, ' ');
}

/* In these three, `indent` is for new lines, and `tail` more characters follow the span. */
static void lay_out(Wrapper *wrapper, Span span, size_t indent, size_t tail);

static void fill(Wrapper *wrapper, Span span, Joint joint, size_t indent, size_t tail)
{
    size_t piece_line = wrapper->line_start;
    for (Span piece = {span.start, span.start}; piece.end < span.end; piece.start = piece.end + 1) {
        piece.end = piece.start;
        do
            piece.end = skip(piece.end, span.end);
        while (piece.end < span.end && joint_at(piece.end) != joint);
        size_t after = piece.end == span.end ? tail : 0;
        if (piece.start > span.start) {
            bool fits = column(wrapper) + 1 + span_length(piece) + after <= wrapper->width;
            if (fits && piece_line == wrapper->line_start && joint != JOINT_CONDITIONAL)
                text_char(wrapper->text, ' ');
            else
                break_line(wrapper, indent);
        }
        piece_line = wrapper->line_start;
        lay_out(wrapper, piece, indent + INDENT, after);
    }
}

static void enter_group(Wrapper *wrapper, Span span, size_t indent, size_t tail)
{
    Span group = longest_group(span);
    put(wrapper, span.start, group.start);
    if (span_length(group) == 0)
        return;
    bool is_cramped = column(wrapper) + LEAST_ROOM > wrapper->width;
    if (column(wrapper) > indent && (is_cramped || loosest_joint(group) == JOINT_COMMA))
        break_line(wrapper, indent);
    lay_out(wrapper, group, indent, tail + (size_t)(span.end - group.end));
    put(wrapper, group.end, span.end);
}

static void lay_out(Wrapper *wrapper, Span span, size_t indent, size_t tail)
{
    if (column(wrapper) + span_length(span) + tail <= wrapper->width || wrapper->depth == DEEPEST) {
        put(wrapper, span.start, span.end);
        return;
    }
    wrapper->depth++;
    Joint joint = loosest_joint(span);
    if (joint == JOINT_NONE)
        enter_group(wrapper, span, indent, tail);
    else
        fill(wrapper, span, joint, indent, tail);
    wrapper->depth--;
}

void wrap_line(Text *text, size_t start)
{
    const char *line = arena_string(text->context, text->bytes + start, text->length - start);
    size_t indent = strspn(line, " ");
    Span span = {line + indent, line + (text->length - start)};
    if (*span.start == '#')
        return;
    /* The head of a block is indented past the block's body. */
    bool is_head = span.end[-1] == '{';
    Wrapper wrapper = {.text = text, .line_start = start, .width = LINE_WIDTH};
    if (indent + LEAST_ROOM > LINE_WIDTH)
        wrapper.width = indent + LEAST_ROOM;
    text->length = start + indent;
    lay_out(&wrapper, span, indent + (is_head ? 2 * INDENT : INDENT), 0);
}
