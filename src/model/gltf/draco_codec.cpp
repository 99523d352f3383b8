// The codec, on Draco 1.5. No exception leaves this file.
#include "model/gltf/draco_codec.h"

extern "C" {
#include "base/error.h"
}

#include <cstring>
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <exception>

namespace {

const draco::Mesh *to_draco(const pc_draco_geometry *geometry) {
    return reinterpret_cast<const draco::Mesh *>(geometry);
}

draco::DecoderBuffer buffer_over(const uint8_t *data, size_t size) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(data), size);
    return buffer;
}

bool fail_damaged(pc_error *err) { return pc_fail(err, PC_ERROR_FORMAT, "the Draco data is damaged or truncated"); }

// All that Draco throws comes from its containers, when they cannot grow.
bool fail_memory(pc_error *err) { return pc_fail(err, PC_ERROR_MEMORY, "out of memory while decoding Draco data"); }

// The counts open the connectivity data, as the Draco Bitstream Specification lays it out for each method.
bool read_counts(draco::DecoderBuffer *in, const draco::DracoHeader &header, pc_draco_counts *out) {
    if (header.flags & METADATA_FLAG_MASK) {
        draco::GeometryMetadata skipped;
        if (!draco::MetadataDecoder().DecodeGeometryMetadata(in, &skipped)) return false;
    }
    if (header.encoder_type == draco::POINT_CLOUD) return in->Decode(&out->vertices);
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING)
        return draco::DecodeVarint(&out->triangles, in) && draco::DecodeVarint(&out->vertices, in);
    uint8_t traversal;
    return in->Decode(&traversal) && draco::DecodeVarint(&out->vertices, in)
           && draco::DecodeVarint(&out->triangles, in);
}

bool measure(const uint8_t *data, size_t size, pc_draco_counts *out, pc_error *err) try {
    draco::DecoderBuffer in = buffer_over(data, size);
    draco::DracoHeader header;
    *out = {};
    if (!draco::PointCloudDecoder::DecodeHeader(&in, &header).ok()) return fail_damaged(err);
    if (header.version_major != 2 || header.version_minor < 2)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "it is Draco bitstream %d.%d; glTF uses 2.2", header.version_major,
                       header.version_minor);
    return read_counts(&in, header, out) || fail_damaged(err);
} catch (const std::exception &) {
    return fail_memory(err);
}

// A cloud of points becomes a mesh with no faces.
bool decode_into(draco::Mesh *mesh, const uint8_t *data, size_t size, pc_error *err) {
    draco::DecoderBuffer in = buffer_over(data, size);
    draco::Decoder decoder;
    auto type = draco::Decoder::GetEncodedGeometryType(&in);
    draco::Status status = type.ok() && type.value() == draco::POINT_CLOUD
                               ? decoder.DecodeBufferToGeometry(&in, static_cast<draco::PointCloud *>(mesh))
                               : decoder.DecodeBufferToGeometry(&in, mesh);
    return status.ok()
           || pc_fail(err, PC_ERROR_FORMAT, "the Draco data is damaged or truncated: %s", status.error_msg());
}

pc_draco_geometry *decode(const uint8_t *data, size_t size, pc_draco_counts *out, pc_error *err) try {
    auto mesh = std::make_unique<draco::Mesh>();
    if (!decode_into(mesh.get(), data, size, err)) return nullptr;
    *out = {mesh->num_points(), mesh->num_faces()};
    return reinterpret_cast<pc_draco_geometry *>(mesh.release());
} catch (const std::exception &) {
    fail_memory(err);
    return nullptr;
}

void release(pc_draco_geometry *geometry) { delete to_draco(geometry); }

void copy_indices(const pc_draco_geometry *geometry, uint32_t *out) {
    const draco::Mesh *mesh = to_draco(geometry);
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face)
        for (const draco::PointIndex &corner : mesh->face(face)) *out++ = corner.value();
}

uint32_t gltf_type_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return 5120;
    case draco::DT_UINT8: return 5121;
    case draco::DT_INT16: return 5122;
    case draco::DT_UINT16: return 5123;
    case draco::DT_UINT32: return 5125;
    case draco::DT_FLOAT32: return 5126;
    default: return 0;
    }
}

uint32_t element_size(const draco::PointAttribute *attribute) {
    return attribute->num_components() * static_cast<uint32_t>(draco::DataTypeLength(attribute->data_type()));
}

bool describe_attribute(const pc_draco_geometry *geometry, uint32_t id, pc_draco_format *out) {
    const draco::PointAttribute *attribute = to_draco(geometry)->GetAttributeByUniqueId(id);
    if (!attribute) return false;
    *out = {attribute->num_components(), gltf_type_of(attribute->data_type()), element_size(attribute),
            attribute->normalized()};
    return true;
}

// Draco does not check that a damaged file leaves each vertex a value.
bool copy_attribute(const pc_draco_geometry *geometry, uint32_t id, uint8_t *out) {
    const draco::Mesh *mesh = to_draco(geometry);
    const draco::PointAttribute *attribute = mesh->GetAttributeByUniqueId(id);
    const size_t size = element_size(attribute);
    if (!attribute->buffer()
        || (!attribute->is_mapping_identity() && attribute->indices_map_size() < mesh->num_points()))
        return false;
    for (draco::PointIndex point(0); point < mesh->num_points(); ++point, out += size) {
        draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (static_cast<uint64_t>(attribute->GetBytePos(value)) + size > attribute->buffer()->data_size()) return false;
        std::memcpy(out, attribute->GetAddress(value), size);
    }
    return true;
}

const pc_draco_codec codec = {measure, decode, release, copy_indices, describe_attribute, copy_attribute};

} // namespace

const pc_draco_codec *pc_draco_codec_get(void) { return &codec; }
