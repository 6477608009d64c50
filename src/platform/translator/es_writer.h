// The second half of the translator: from SPIR-V to GLSL ES 3.00, by SPIRV-Cross.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

// What ES cannot do. Without a line, `reason` may quote a name as `name'.
struct Refusal {
  uint32_t line;
  std::string reason;
};

struct CompiledStage {
  std::vector<uint32_t> words;
  std::vector<std::string> outputs; // in the order of their declarations, which SPIR-V forgets
};

// Functions keep their lines' numbers. Declarations have lost theirs, and are numbered from here.
enum : uint32_t { FIRST_UNKNOWN_LINE = 9000000 };

// `fragment` is the translation that a vertex stage is to feed. Throws a Refusal.
std::string es_write(const CompiledStage &stage, const std::string &fragment);
