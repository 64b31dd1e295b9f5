#include "base/decoration.h"

const Decoration *without_decoration(Context *context, const Decoration *list, uint32_t kind)
{
    const Decoration *found = find_decoration(list, kind);
    if (!found)
        return list;
    const Decoration *rest = found->next;
    for (; list != found; list = list->next)
        rest = with_decoration(context, rest, list->kind, list->value);
    return rest;
}

const Decoration *merge_decorations(Context *context, const Decoration *list,
                                    const Decoration *preferred)
{
    if (!list)
        return preferred;
    for (; preferred; preferred = preferred->next)
        list = with_decoration(context, list, preferred->kind, preferred->value);
    return list;
}
