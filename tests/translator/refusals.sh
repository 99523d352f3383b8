#!/usr/bin/env bash
# Shaders that are valid GLSL, and that the translator must refuse with the shader's name and the cause.
set -euo pipefail
translator=$1 glslang=$2 spirv_opt=$3 spirv_cross=$4
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
passed=0 failed=0

compile_stage() {
    printf '#version 450\n%s\n' "$2" >"probe.$1"
    "$glslang" -V -g --quiet -o "probe.$1.spv" "probe.$1"
    "$spirv_opt" -O "probe.$1.spv" -o "probe.$1.spv"
    # Where spirv-cross gives up too, the translator must still find the cause for itself.
    "$spirv_cross" "probe.$1.spv" --es --version 300 >"probe.$1.es300" 2>/dev/null || true
    cp "probe.$1.es300" "probe.$1.330"
}

# expect STATUS WORDS DECLARATIONS BODY [VARIANT]
expect() {
    compile_stage frag "layout(location = 0) in vec2 uv; layout(location = 0) out vec4 color; $3
void main() { $4 }"
    local status=0
    "$translator" probe probe "${@:5}" 2>message || status=$?
    if [ "$status" = "$1" ] && { [ "$1" = 0 ] || { grep -q "shader probe" message && grep -qF "$2" message; }; }; then
        passed=$((passed + 1))
    else
        echo "expected exit $1 and '$2', got exit $status: $(cat message)"
        failed=$((failed + 1))
    fi
}

compile_stage vert 'layout(location = 0) out vec2 uv; void main() { uv = vec2(gl_VertexIndex); gl_Position = uv.xyxy; }'
picture='layout(set = 1, binding = 0) uniform sampler2D picture;'
block='layout(std140, set = 0, binding = 0) uniform Values'

expect 0 '' "$picture" 'color = texture(picture, uv);'
expect 1 'probe.frag:3: error: shader probe, fragment stage: the instruction OpImageGather' "$picture" \
    'color = textureGather(picture, uv);'
expect 1 'the function FindSMsb is not supported' '' 'color = vec4(findMSB(int(uv.x)));'
expect 1 'is not supported' '' 'color = vec4(sqrt(double(uv.x)));'
expect 1 'gl_SampleID is not supported' '' 'color = vec4(gl_SampleID);'
expect 1 "'volume' must be a 2D, 2D array or cube sampler" 'layout(set = 1, binding = 0) uniform sampler3D volume;' \
    'color = texture(volume, uv.xyx);'
expect 1 "'picture' needs a sampler binding from 0 to 15" "${picture/binding = 0/binding = 16}" 'color = texture(picture, uv);'
expect 1 "'picture' must be in set 1" "${picture/set = 1/set = 0}" 'color = texture(picture, uv);'
expect 1 "the block 'Values' has 16400 bytes" "$block { vec4 list[1025]; };" 'color = list[int(uv.x)];'
expect 1 "std140 pads each element of 'list'" "$block { float list[4]; };" 'color = vec4(list[int(uv.x)]);'
expect 1 'storage buffer' 'layout(set = 0, binding = 0) buffer Store { vec4 item; };' 'color = item;'
expect 1 "no output with the name, type and location of the input 'tint'" 'layout(location = 1) in vec4 tint;' 'color = tint;'
expect 1 "'extra' needs a location from 0 to 3" 'layout(location = 4) out vec4 extra;' 'extra = color = uv.xyxy;'
expect 1 "a variant sets 'absent'" '' 'color = uv.xyxy;' 'absent=1'

echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
