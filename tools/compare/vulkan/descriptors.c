/* Binds a scene's resources at the sets and bindings that the original module gives them. */
#include "device.h"
#include "verdict.h"

static const struct {
    VkDescriptorType type;
    VkFlags usage;
} kinds[] = {
    [UNIFORM_BUFFER] = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT},
    [STORAGE_BUFFER] = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT},
    [SAMPLER] = {VK_DESCRIPTOR_TYPE_SAMPLER, 0},
    [TEXTURE] = {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_IMAGE_USAGE_SAMPLED_BIT},
    [COMBINED_SAMPLER] = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_IMAGE_USAGE_SAMPLED_BIT},
    [STORAGE_IMAGE] = {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, VK_IMAGE_USAGE_STORAGE_BIT},
    [TEXEL_BUFFER] = {VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
                      VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT},
    [STORAGE_TEXEL_BUFFER] = {VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER,
                              VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT},
    [SUBPASS_INPUT] = {VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT},
};

static VkShaderStageFlags stage_flag(const Scene *scene)
{
    /* The bits are in the order of SPIR-V's execution models. */
    return 1U << scene->stage;
}

static void require_room(const Scene *scene)
{
    uint32_t counts[COUNT_OF(kinds)] = {0};
    const VkPhysicalDeviceLimits *limits = &device()->limits;
    FOR_EACH (const Resource, resource, scene->resources) {
        counts[resource->kind]++;
        if (resource->set >= limits->maxBoundDescriptorSets || resource->set >= MAX_SETS)
            conclude(CANNOT_RUN, "the device has no descriptor set %u", resource->set);
        if ((resource->kind == PUSH_CONSTANTS &&
             resource->data.size > limits->maxPushConstantsSize) ||
            (resource->kind == UNIFORM_BUFFER &&
             resource->data.size > limits->maxUniformBufferRange))
            conclude(CANNOT_RUN, "%s is too large for the device", resource->data.name);
    }
    if (counts[UNIFORM_BUFFER] > limits->maxPerStageDescriptorUniformBuffers ||
        counts[STORAGE_BUFFER] > limits->maxPerStageDescriptorStorageBuffers ||
        counts[SAMPLER] + counts[COMBINED_SAMPLER] > limits->maxPerStageDescriptorSamplers ||
        counts[TEXTURE] + counts[COMBINED_SAMPLER] + counts[TEXEL_BUFFER] >
            limits->maxPerStageDescriptorSampledImages ||
        counts[STORAGE_IMAGE] + counts[STORAGE_TEXEL_BUFFER] >
            limits->maxPerStageDescriptorStorageImages)
        conclude(CANNOT_RUN, "there are more resources than the device can bind");
}

static VkDescriptorSetLayout make_set_layout(const Scene *scene, uint32_t set)
{
    ARRAY(VkDescriptorSetLayoutBinding) bindings = {0};
    FOR_EACH (const Resource, resource, scene->resources) {
        VkDescriptorSetLayoutBinding binding = {resource->binding, kinds[resource->kind].type,
                                                resource->element_count, stage_flag(scene), NULL};
        if (resource->kind != PUSH_CONSTANTS && resource->set == set && resource->element == 0)
            APPEND(bindings, binding);
    }
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = bindings.count,
        .pBindings = bindings.items,
    };
    VkDescriptorSetLayout layout;
    CHECK(vkCreateDescriptorSetLayout, device()->handle, &info, NULL, &layout);
    return layout;
}

Layout make_layout(const Scene *scene)
{
    require_room(scene);
    Layout layout = {.set_count = 1};
    FOR_EACH (const Resource, resource, scene->resources)
        if (resource->set >= layout.set_count)
            layout.set_count = resource->set + 1;
    for (uint32_t set = 0; set < layout.set_count; set++)
        layout.sets[set] = make_set_layout(scene, set);

    const Resource *push = find_push_constants(scene);
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = layout.set_count,
        .pSetLayouts = layout.sets,
        .pushConstantRangeCount = push != NULL,
        .pPushConstantRanges =
            &(VkPushConstantRange){stage_flag(scene), 0, push ? push->data.size : 0},
    };
    CHECK(vkCreatePipelineLayout, device()->handle, &info, NULL, &layout.handle);
    return layout;
}

static void allocate_sets(const Layout *layout, const Scene *scene, VkDescriptorSet *sets)
{
    VkDescriptorPoolSize sizes[COUNT_OF(kinds)];
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        sizes[i] = (VkDescriptorPoolSize){kinds[i].type, scene->resources.count + 1};
    VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = layout->set_count,
        .poolSizeCount = COUNT_OF(sizes),
        .pPoolSizes = sizes,
    };
    VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorSetCount = layout->set_count,
        .pSetLayouts = layout->sets,
    };
    CHECK(vkCreateDescriptorPool, device()->handle, &pool, NULL, &info.descriptorPool);
    CHECK(vkAllocateDescriptorSets, device()->handle, &info, sets);
}

static VkSampler make_sampler(Sampling sampling)
{
    VkFilter filter = sampling.linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    VkSamplerAddressMode wrap =
        sampling.repeats ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter,
        .minFilter = filter,
        .mipmapMode =
            sampling.linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wrap,
        .addressModeV = wrap,
        .addressModeW = wrap,
        .compareEnable = sampling.compares,
        .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
        .maxLod = VK_LOD_CLAMP_NONE,
    };
    VkSampler sampler;
    CHECK(vkCreateSampler, device()->handle, &info, NULL, &sampler);
    return sampler;
}

static VkBufferView make_texel_view(VkBuffer buffer, const Image *image)
{
    VkBufferViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
        .buffer = buffer,
        .format = image_format(image),
        .range = VK_WHOLE_SIZE,
    };
    VkBufferView view;
    CHECK(vkCreateBufferView, device()->handle, &info, NULL, &view);
    return view;
}

/* Returns the view of the image, if the resource has one. */
static VkImageView write_descriptor(Batch *batch, VkDescriptorSet set, const Resource *resource)
{
    ResourceKind kind = resource->kind;
    const Data *data = &resource->data;
    bool has_texels = kind == TEXEL_BUFFER || kind == STORAGE_TEXEL_BUFFER;
    VkDescriptorBufferInfo buffer = {.range = VK_WHOLE_SIZE};
    VkDescriptorImageInfo image = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    if (kind < SAMPLER || has_texels)
        buffer.buffer =
            add_buffer(batch, kinds[kind].usage, data->bytes, data->size, data->is_output);
    else if (kind != SAMPLER)
        image.imageView =
            add_image(batch, kinds[kind].usage, &resource->image, data->bytes, data->is_output);
    if (kind == SAMPLER || kind == COMBINED_SAMPLER)
        image.sampler = make_sampler(resource->sampling);
    VkBufferView texels = has_texels ? make_texel_view(buffer.buffer, &resource->image) : NULL;

    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = resource->binding,
        .dstArrayElement = resource->element,
        .descriptorCount = 1,
        .descriptorType = kinds[kind].type,
        .pImageInfo = &image,
        .pBufferInfo = &buffer,
        .pTexelBufferView = &texels,
    };
    vkUpdateDescriptorSets(device()->handle, 1, &write, 0, NULL);
    return image.imageView;
}

VkImageView *bind_resources(Batch *batch, const Layout *layout, const Scene *scene)
{
    VkDescriptorSet sets[MAX_SETS];
    allocate_sets(layout, scene, sets);
    ARRAY(VkImageView) subpass_inputs = {0};
    FOR_EACH (const Resource, resource, scene->resources) {
        if (resource->kind == PUSH_CONSTANTS) {
            vkCmdPushConstants(batch->commands, layout->handle, stage_flag(scene), 0,
                               resource->data.size, resource->data.bytes);
            continue;
        }
        VkImageView view = write_descriptor(batch, sets[resource->set], resource);
        if (resource->kind == SUBPASS_INPUT)
            APPEND(subpass_inputs, view);
    }
    VkPipelineBindPoint point = scene->stage == SpvExecutionModelGLCompute
                                    ? VK_PIPELINE_BIND_POINT_COMPUTE
                                    : VK_PIPELINE_BIND_POINT_GRAPHICS;
    vkCmdBindDescriptorSets(batch->commands, point, layout->handle, 0, layout->set_count, sets, 0,
                            NULL);
    return subpass_inputs.items;
}
