# Turns SPIRV-Headers' grammar into the tables that src/base/grammar.c includes:
#
#     cmake -DGRAMMAR=FILE -DDEBUG_GRAMMAR=FILE -DOUTPUT=grammar_tables.inc -P GrammarTables.cmake
#
# Opcodes, debug instructions and extensions become three more kinds: "Op", "DebugOp" and "Extension".
# Tables refer to each other by index and never by pointer, so they cost the loader nothing.
cmake_minimum_required(VERSION 3.20)

# string(JSON) parses its whole argument at each call, so indexing a long array takes quadratic
# time. This cuts an array into its objects, which nest at most three deep, in one pass.
function(json_objects out json member)
  string(JSON array ERROR_VARIABLE absent GET "${json}" ${member})
  set(object "{[^{}]*}")
  set(object "{[^{}]*(${object}[^{}]*)*}")
  set(object "{[^{}]*(${object}[^{}]*)*}")
  string(REGEX MATCHALL "${object}" objects "${array}")
  set(${out} "${objects}" PARENT_SCOPE)
endfunction()

function(json_strings out json member)
  string(JSON array ERROR_VARIABLE absent GET "${json}" ${member})
  string(REGEX MATCHALL "\"[^\"]*\"" strings "${array}")
  string(REPLACE "\"" "" strings "${strings}")
  set(${out} "${strings}" PARENT_SCOPE)
endfunction()

# Appends a row to a table. `out` receives its position, and the next row starts `size` further.
function(add_row out table size row)
  get_property(position GLOBAL PROPERTY ${table}_size)
  math(EXPR position "${position} + 0")
  math(EXPR next "${position} + ${size}")
  set_property(GLOBAL PROPERTY ${table}_size ${next})
  set_property(GLOBAL APPEND_STRING PROPERTY ${table} "    ${row}\n")
  set(${out} ${position} PARENT_SCOPE)
endfunction()

function(add_name out name)
  string(LENGTH "${name}." size)
  add_row(position names ${size} "\"${name}\\0\"")
  set(${out} ${position} PARENT_SCOPE)
endfunction()

# `out` receives "first, count".
function(add_operands out json member)
  json_objects(operands "${json}" ${member})
  set(rows "")
  foreach(operand IN LISTS operands)
    string(JSON kind GET "${operand}" kind)
    string(JSON quantifier ERROR_VARIABLE absent GET "${operand}" quantifier)
    if(absent)
      set(quantifier 1)
    endif()
    string(APPEND rows "{KIND_${kind}, '${quantifier}'},")
  endforeach()
  list(LENGTH operands count)
  add_row(first operands ${count} "${rows}")
  set(${out} "${first}, ${count}" PARENT_SCOPE)
endfunction()

# Each record is "NAME FIELDS". They are sorted for binary search.
function(add_kind kind category records)
  list(SORT records)
  set(rows "")
  foreach(record IN LISTS records)
    string(REGEX MATCH "^([^ ]*) (.*)" record "${record}")
    add_name(name "${CMAKE_MATCH_1}")
    string(APPEND rows "{${name}, ${CMAKE_MATCH_2}},\n    ")
  endforeach()
  list(LENGTH records count)
  add_row(first entries ${count} "${rows}")
  add_name(name ${kind})
  string(REPLACE "Enum" "_Enum" category "${category}")
  string(TOUPPER "${category}" category)
  add_row(index kinds 1 "{${name}, ${first}, ${count}, GRAMMAR_${category}},")
  add_row(index kind_indices 1 "KIND_${kind},")
endfunction()

# Older grammars give an alias an entry of its own, and newer ones a list.
function(add_enumeration kind category objects name_member value_member operands_member)
  set(records "")
  foreach(object IN LISTS objects)
    string(JSON name GET "${object}" ${name_member})
    string(JSON value GET "${object}" ${value_member})
    json_strings(aliases "${object}" aliases)
    add_operands(operands "${object}" ${operands_member})
    foreach(spelling IN LISTS name aliases)
      math(EXPR is_alias "${seen_${value}} + 0")
      set(seen_${value} 1)
      list(APPEND records "${spelling} ${value}, ${operands}, ${is_alias}")
    endforeach()
  endforeach()
  add_kind(${kind} ${category} "${records}")
endfunction()

function(add_core_lengths instructions)
  set(open_ended "\"(\\*|Literal(String|Context|SpecConstantOp)[A-Za-z]*|Decoration|ExecutionMode")
  string(APPEND open_ended "|ImageOperands|LoopControl|MemoryAccess)\"")
  foreach(instruction IN LISTS instructions)
    string(JSON opcode GET "${instruction}" opcode)
    if(opcode LESS 512 AND NOT seen_${opcode})
      set(seen_${opcode} 1)
      string(REGEX MATCHALL "\"kind\"" operands "${instruction}")
      string(REGEX MATCHALL "\"quantifier\"" optional "${instruction}")
      list(LENGTH operands count)
      list(LENGTH optional optional_count)
      math(EXPR most "1 + ${count}")
      math(EXPR least "${most} - ${optional_count}")
      if(instruction MATCHES "${open_ended}")
        set(most UINT16_MAX)
      endif()
      add_row(index lengths 1 "[${opcode}] = {${least}, ${most}},")
    endif()
  endforeach()
endfunction()

# Drops the prose, which may hold the brackets and semicolons by which objects and lists are cut.
function(read_grammar out path)
  file(READ "${path}" json)
  string(REGEX REPLACE "\"(name|doc)\" *: *\"[^\"\\]*(\\\\.[^\"\\]*)*\"" "\"\\1\":0" json "${json}")
  set(${out} "${json}" PARENT_SCOPE)
endfunction()

read_grammar(grammar "${GRAMMAR}")
json_objects(instructions "${grammar}" instructions)
add_enumeration(Op ValueEnum "${instructions}" opname opcode operands)
add_core_lengths("${instructions}")

json_objects(operand_kinds "${grammar}" operand_kinds)
foreach(operand_kind IN LISTS operand_kinds)
  string(JSON kind GET "${operand_kind}" kind)
  string(JSON category GET "${operand_kind}" category)
  json_objects(enumerants "${operand_kind}" enumerants)
  add_enumeration(${kind} ${category} "${enumerants}" enumerant value parameters)
endforeach()

string(REGEX MATCHALL "SPV_[A-Za-z0-9_]+" extensions "${grammar}")
list(REMOVE_DUPLICATES extensions)
list(TRANSFORM extensions APPEND " 0, 0, 0, 0")
add_kind(Extension ValueEnum "${extensions}")

read_grammar(grammar "${DEBUG_GRAMMAR}")
json_objects(instructions "${grammar}" instructions)
add_enumeration(DebugOp ValueEnum "${instructions}" opname opcode no_operands)

foreach(table kind_indices names operands entries kinds lengths)
  get_property(${table} GLOBAL PROPERTY ${table})
endforeach()
file(WRITE "${OUTPUT}" "/* Generated from the SPIR-V grammar by GrammarTables.cmake. */
enum {\n${kind_indices}};
static const char names[] =\n${names};
static const GrammarOperand operands[] = {\n${operands}};
static const GrammarEntry entries[] = {\n${entries}};
static const GrammarKind kinds[] = {\n${kinds}};
const Lengths core_lengths[CORE_OPCODES] = {\n${lengths}};
")
