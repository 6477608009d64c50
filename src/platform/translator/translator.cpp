// glslang compiles a stage to SPIR-V, es_writer.cpp writes that as ES, and glslang checks the
// result.
extern "C" {
#include "platform/translator.h"
}

#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include "platform/translator/es_writer.h"

namespace {

using std::string;

// In glslang's form: "ERROR: 0:LINE: 'NAME' : why".
struct Log {
  string text;
};

void parse(glslang::TShader &shader, const char *text, EShMessages rules) {
  shader.setStrings(&text, 1);
  if (!shader.parse(GetDefaultResources(), 330, false,
                    static_cast<EShMessages>(rules | EShMsgSuppressWarnings)))
    throw Log{shader.getInfoLog()};
}

CompiledStage compile(EShLanguage stage, const char *text) {
  glslang::TShader shader(stage);
  shader.setEnvInput(glslang::EShSourceGlsl, stage, glslang::EShClientOpenGL, 100);
  shader.setEnvClient(glslang::EShClientOpenGL, glslang::EShTargetOpenGL_450);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  // SPIR-V's rules ask for these. With no call of mapIO, only the user's own locations are set.
  shader.setAutoMapLocations(true);
  shader.setAutoMapBindings(true);
  parse(shader, text, EShMsgRelaxedErrors); // as the desktop's drivers are
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(EShMsgSuppressWarnings)) throw Log{program.getInfoLog()};

  CompiledStage compiled;
  const glslang::TIntermediate &tree = *program.getIntermediate(stage);
  TIntermNode *globals = tree.getTreeRoot()->getAsAggregate()->getSequence().back();
  for (TIntermNode *global : globals->getAsAggregate()->getSequence())
    if (global->getAsSymbolNode()->getQualifier().isPipeOutput())
      compiled.outputs.emplace_back(global->getAsSymbolNode()->getName().c_str());
  glslang::SpvOptions options;
  options.generateDebugInfo = true; // for the lines
  glslang::GlslangToSpv(tree, compiled.words, &options);
  return compiled;
}

Refusal refusal_in(const string &log) {
  const string start = "ERROR: 0:";
  size_t entry = log.find(start), name = log.find('\''), end = log.find('\n', name);
  if (entry == string::npos || name == string::npos) return {0, log};
  auto line = static_cast<uint32_t>(strtoul(&log[entry + start.size()], nullptr, 10));
  string reason = '`' + log.substr(name + 1, end - name - 1);
  for (size_t at = 0; (at = reason.find(TRANSLATOR_MARK)) != string::npos;)
    reason.erase(at, strlen(TRANSLATOR_MARK));
  return {line < FIRST_UNKNOWN_LINE ? line : 0, reason};
}

// No extension can be counted on, so what needs one is refused where it is used.
string checked_as_es(EShLanguage stage, string text) {
  for (size_t at = 0; (at = text.find("\n#extension", at)) != string::npos;)
    text.replace(++at, 1, "//");
  glslang::TShader shader(stage);
  try {
    parse(shader, text.c_str(), EShMsgDefault);
  } catch (const Log &log) {
    throw refusal_in(log.text);
  }
  return text;
}

string translate(EShLanguage stage, const char *text, const char *fragment) {
  try {
    if (string(text).rfind("#version 300 es", 0) == 0) return checked_as_es(stage, text);
    return checked_as_es(stage, es_write(compile(stage, text), fragment));
  } catch (const Log &log) {
    return log.text;
  } catch (const Refusal &refusal) {
    return "ERROR: 0:" + std::to_string(refusal.line) +
           ": WebGL 2 cannot do this: " + refusal.reason;
  } catch (const std::exception &error) {
    return string("error: this shader could not be translated for WebGL 2: ") + error.what();
  }
}

const char *run(EShLanguage stage, const char *text, const char *fragment) {
  [[maybe_unused]] static bool started = glslang::InitializeProcess();
  static string result;
  result = translate(stage, text, fragment);
  return result.c_str();
}

} // namespace

bool translator_is_present(void) { return true; }

const char *translator_run_fragment(const char *text) { return run(EShLangFragment, text, ""); }

const char *translator_run_vertex(const char *text, const char *fragment) {
  return run(EShLangVertex, text, fragment);
}

// The system's glslang can call on SPIRV-Tools, though we never ask it to. These take its place, as
// it would add megabytes to the program, and their relocations to every start.
// NOLINTBEGIN(readability-identifier-naming,readability-named-parameter)
namespace glslang {
using Words = std::vector<uint32_t>;
void SpirvToolsDisassemble(std::ostream &, const Words &) {}
void SpirvToolsStripDebugInfo(const TIntermediate &, Words &, spv::SpvBuildLogger *) {}
void SpirvToolsValidate(const TIntermediate &, Words &, spv::SpvBuildLogger *, bool) {}
void SpirvToolsTransform(const TIntermediate &, Words &, spv::SpvBuildLogger *,
                         const SpvOptions *) {}
} // namespace glslang
// NOLINTEND(readability-identifier-naming,readability-named-parameter)
