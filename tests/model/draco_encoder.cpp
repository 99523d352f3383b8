#include "draco_encoder.h"

#include <cstring>
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

size_t draco_encode(draco_method method, const float *positions, const uint8_t *bytes, uint32_t triangles, uint8_t *out,
                    size_t room) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(static_cast<int>(triangles));
    builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_UINT8);
    for (draco::FaceIndex face(0); face < triangles; ++face, positions += 9, bytes += 12) {
        builder.SetAttributeValuesForFace(0, face, positions, positions + 3, positions + 6);
        builder.SetAttributeValuesForFace(1, face, bytes, bytes + 4, bytes + 8);
    }
    std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
    if (method == DRACO_WITH_METADATA) {
        mesh->AddMetadata(std::make_unique<draco::GeometryMetadata>());
        mesh->metadata()->AddEntryString("name", "a square");
    }
    draco::Encoder encoder;
    draco::EncoderBuffer buffer;
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    if (method != DRACO_POINTS)
        encoder.SetEncodingMethod(method == DRACO_SEQUENTIAL ? draco::MESH_SEQUENTIAL_ENCODING
                                                             : draco::MESH_EDGEBREAKER_ENCODING);
    draco::Status status = method == DRACO_POINTS ? encoder.EncodePointCloudToBuffer(*mesh, &buffer)
                                                  : encoder.EncodeMeshToBuffer(*mesh, &buffer);
    if (!status.ok() || buffer.size() > room) return 0;
    std::memcpy(out, buffer.data(), buffer.size());
    return buffer.size();
}
