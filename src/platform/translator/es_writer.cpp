#include "platform/translator/es_writer.h"

#include <algorithm>
#include <cstdio>
#include <spirv_glsl.hpp>

extern "C" {
#include "platform/translator.h"
}

namespace {

using namespace spv;
using namespace spirv_cross;
using std::string;

bool starts_with(const string &text, const string &start) { return text.rfind(start, 0) == 0; }

// Two underscores in a row are reserved too.
string marked(const string &name) {
  if (name.empty() || starts_with(name, "mc_") || starts_with(name, "gl_")) return name;
  string result = TRANSLATOR_MARK;
  for (char character : name) {
    if (character == '_' && result.back() == '_') result += TRANSLATOR_MARK;
    result += character;
  }
  return result;
}

// The rest of the line that starts with `key`, or nothing.
string row_of(const string &rows, const string &key) {
  size_t at = rows.find(key);
  if (at == string::npos) return "";
  at += key.size();
  return rows.substr(at, rows.find('\n', at) - at);
}

// Puts all that follows a #line on that line, and drops the file's name, which ES has no place for.
string keep_to_lines(const string &text) {
  string result;
  bool in_functions = false;
  for (size_t at = 0, end = 0; (end = text.find('\n', at)) != string::npos; at = end + 1) {
    string line = text.substr(at, end - at);
    bool renumbers = starts_with(line, "#line ");
    in_functions |= renumbers && line.back() == '"';
    if (renumbers)
      result += '\n' + line.substr(0, line.find('"')) + '\n';
    else
      result += line + (in_functions ? ' ' : '\n');
  }
  return result;
}

class EsWriter : CompilerGLSL {
public:
  EsWriter(const CompiledStage &stage, const string &fragment_text)
      : CompilerGLSL(stage.words), outputs(stage.outputs), fragment(fragment_text) {
    options.es = true;
    options.version = 300;
    options.emit_line_directives = true;
    options.flatten_multidimensional_arrays = true;
    options.fragment.default_float_precision = Options::Highp;
    add_header_line(join("#line ", uint32_t{FIRST_UNKNOWN_LINE}));
  }

  string write() {
    refuse_doubles();
    const Bitset &modes = get_execution_mode_bitset();
    if (modes.get(ExecutionModeOriginUpperLeft) || modes.get(ExecutionModePixelCenterInteger))
      throw Refusal{0, "`gl_FragCoord' takes no layout"};
    set_enabled_interface_variables(get_active_interface_variables());
    ShaderResources resources = get_shader_resources(active_interface_variables);
    bool is_fragment = get_execution_model() == ExecutionModelFragment;
    if (is_fragment) number_outputs(resources.stage_outputs);
    ir.for_each_typed_id<SPIRVariable>([&](uint32_t, SPIRVariable &each) { take_in(each); });
    mark_names();
    for (const Resource &varying : is_fragment ? resources.stage_inputs : resources.stage_outputs)
      join_stages(varying, is_fragment);
    try {
      return keep_to_lines(compile()) + rows + '\n';
    } catch (const CompilerError &error) {
      throw Refusal{line, error.what()};
    }
  }

private:
  const std::vector<string> &outputs;
  const string &fragment;
  string rows;                   // comments for the end
  std::vector<string> on_screen; // the varyings that are `noperspective`
  uint32_t line = 0;             // that is being written

  // SPIRV-Cross would refuse them before it has come to any line.
  void refuse_doubles() {
    uint32_t at = 0;
    ir.for_each_typed_id<SPIRBlock>([&](uint32_t, SPIRBlock &block) {
      for (const Instruction &each : block.ops) {
        if (each.op == OpLine) at = stream(each)[1];
        if (each.op == OpLine || each.length == 0) continue;
        uint32_t first = stream(each)[0]; // the result's type, or the variable that is stored to
        const SPIRVariable *variable = maybe_get<SPIRVariable>(first);
        const SPIRType *type =
            maybe_get<SPIRType>(variable != nullptr ? uint32_t{variable->basetype} : first);
        if (type != nullptr && type->basetype == SPIRType::Double)
          throw Refusal{at, "it has no doubles; use float"};
      }
    });
  }

  // As the desktop's linkers do, so that the first goes to the picture.
  void number_outputs(const SmallVector<Resource> &used) {
    Bitset taken;
    for (const Resource &output : used)
      if (has_decoration(output.id, DecorationLocation))
        taken.set(get_decoration(output.id, DecorationLocation));
    uint32_t next = 0;
    for (const string &name : outputs) {
      for (const Resource &output : used) {
        if (output.name != name || has_decoration(output.id, DecorationLocation)) continue;
        while (taken.get(next)) next++;
        set_decoration(output.id, DecorationLocation, next);
        const SPIRType &type = get_type(output.type_id);
        next += type.array.empty() ? 1 : type.array[0];
      }
    }
  }

  void take_in(SPIRVariable &variable) {
    bool is_uniform = variable.storage == StorageClassUniformConstant;
    if (!is_uniform && variable.storage != StorageClassInput &&
        variable.storage != StorageClassOutput)
      return;
    string name = get_name(variable.self);
    const SPIRType &type = get_variable_data_type(variable);
    if (!is_hidden_variable(variable) && type.array.size() > 1)
      throw Refusal{0, "`" + name + "' is an array of arrays"};
    if (is_uniform && variable.initializer != 0U)
      list_initial_values(name, get<SPIRConstant>(variable.initializer));
    variable.initializer = 0;
    // A block's fields become varyings, and only the block's own name is the same in both stages.
    if (has_decoration(type.self, DecorationBlock) && !is_builtin_variable(variable)) {
      name = get_name(type.self);
      if (!type.array.empty()) throw Refusal{0, "`" + name + "' is an array of blocks"};
      set_name(variable.self, name);
    }
  }

  // The renderer finds its uniform blocks by their names.
  void mark_names() {
    for (auto &[id, meta] : ir.meta) {
      if (!has_decoration(id, DecorationBlock))
        meta.decoration.alias = marked(meta.decoration.alias);
      for (Meta::Decoration &field : meta.members) field.alias = marked(field.alias);
    }
  }

  void list_initial_values(const string &name, const SPIRConstant &value) {
    const SPIRType &type = get<SPIRType>(value.constant_type);
    for (uint32_t i = 0; i < value.subconstants.size(); i++)
      list_initial_values(type.array.empty() ? join(name, '.', get_member_name(type.self, i))
                                             : join(name, '[', i, ']'),
                          get<SPIRConstant>(value.subconstants[i]));
    if (!value.subconstants.empty()) return;
    rows += TRANSLATOR_INITIAL_VALUE + name;
    for (uint32_t i = 0; i < type.columns * type.vecsize; i++) {
      uint32_t column = i / type.vecsize, row = i % type.vecsize;
      double number = value.scalar(column, row);
      if (type.basetype == SPIRType::Int) number = value.scalar_i32(column, row);
      if (type.basetype == SPIRType::Float) number = value.scalar_f32(column, row);
      char digits[32];
      snprintf(digits, sizeof digits, " %.10g", number);
      rows += digits;
    }
  }

  // ES joins varyings by name alone, and both ends must say how they are interpolated. So the
  // fragment stage lists its inputs, and the vertex stage follows the list.
  void join_stages(const Resource &varying, bool is_input) {
    string name = get_name(varying.id);
    if (has_decoration(varying.id, DecorationLocation)) {
      string key = join("\n// at ", get_decoration(varying.id, DecorationLocation), ' ');
      if (is_input)
        rows += key + name;
      else if (!row_of(fragment, key).empty())
        name = row_of(fragment, key);
      else if (fragment.find(' ' + name + '\n') != string::npos) // which lies at another location
        name += TRANSLATOR_MARK;
      set_name(varying.id, name);
    }
    const SPIRType &type = get_type(varying.base_type_id);
    if (!has_decoration(type.self, DecorationBlock)) {
      interpolate(name, type, ir.meta[varying.id].decoration.decoration_flags, is_input);
      return;
    }
    for (uint32_t i = 0; i < type.member_types.size(); i++) {
      string field = name + '_' + get_member_name(type.self, i);
      ParsedIR::sanitize_underscores(field);
      interpolate(field, get_type(type.member_types[i]),
                  ir.meta[type.self].members[i].decoration_flags, is_input);
    }
  }

  void interpolate(const string &name, const SPIRType &type, Bitset &flags, bool is_input) {
    string key = "\n// input " + name + ' ', how = row_of(fragment, key);
    if (is_input && flags.get(DecorationNoPerspective)) how = "noperspective";
    if (is_input && flags.get(DecorationFlat)) how = "flat";
    if (is_input) rows += key + how;
    if (is_input) flags.clear(DecorationInvariant);
    flags.clear(DecorationNoPerspective);
    if (how == "noperspective") on_screen.push_back(name);
    if (how == "flat" || type_is_integral(type))
      flags.set(DecorationFlat);
    else if (type.basetype == SPIRType::Float && fragment.find(key) != string::npos)
      flags.clear(DecorationFlat);
  }

  // These two undo the division by w that the rasteriser gives every varying.
  void emit_fixup() override {
    if (get_execution_model() != ExecutionModelVertex) return;
    for (const string &name : on_screen) statement(name, " *= gl_Position.w;");
  }

  void cast_from_variable_load(uint32_t source, string &text, const SPIRType &type) override {
    CompilerGLSL::cast_from_variable_load(source, text, type);
    string name = text.substr(0, text.find_first_of(".["));
    if (get_execution_model() == ExecutionModelFragment &&
        std::count(on_screen.begin(), on_screen.end(), name) > 0)
      text = "(" + text + " * gl_FragCoord.w)";
  }

  void emit_instruction(const Instruction &instruction) override {
    if (instruction.op == OpLine) line = stream(instruction)[1];
    CompilerGLSL::emit_instruction(instruction);
  }
};

} // namespace

string es_write(const CompiledStage &stage, const string &fragment) {
  return EsWriter(stage, fragment).write();
}
