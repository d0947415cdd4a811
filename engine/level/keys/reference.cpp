#include "level/keys/reference.hpp"

#include "level/keys/fields.hpp"

namespace ferretsim {
namespace {

/// As JSON; empty if the default is not a plain value.
std::string defaultValue(const RecordType& record, const Field& field) {
    const void* value = field.peek(record.defaults());
    if (value == nullptr || !field.absentMeans.empty() || field.type->record() != nullptr)
        return "";
    const std::string text = field.type->write(value);
    return text == "\"\"" || text == "{}" || text == "[]" ? "" : text;
}

std::string helpWithUnit(const Field& field) {
    return std::string(field.help) + (field.unit.empty() ? "" : " (" + std::string(field.unit) + ')');
}

std::string propertySchema(const RecordType& record, const Field& field) {
    JsonText property('{');
    property.add("description", jsonQuoted(helpWithUnit(field)));
    if (const std::string value = defaultValue(record, field); !value.empty())
        property.add("default", value);
    property.add("anyOf", '[' + field.type->schema() + R"(, {"type": "null"}])");
    return property.finish();
}

/// Editors complete from `properties`; the patterns let aliases and other letter cases pass. Nothing is
/// `required`, which knows only one spelling.
std::string recordSchema(const RecordType& record) {
    JsonText properties('{', 8);
    JsonText patterns('{', 8);
    const auto add = [&](std::string_view key, std::string_view alias, const std::string& schema) {
        const std::array spellings{key, alias};
        properties.add(key, schema);
        patterns.add(anyCasePattern(std::span(spellings).first(alias.empty() ? 1 : 2)) +
                     R"(: {"$ref": "#/$defs/)" + std::string(record.name()) + "/properties/" +
                     std::string(key) + "\"}");
    };
    for (const Field& field : record.fields())
        add(field.key, field.alias, propertySchema(record, field));
    for (const Remark& remark : record.remarks())
        add(remark.key, "",
            R"({"description": )" + jsonQuoted(remark.help) + R"(, "type": [")" +
                (remark.isFlag ? "boolean" : "string") + R"(", "null"]})");

    JsonText schema('{', 6);
    schema.add("type", R"("object")");
    schema.add("properties", properties.finish());
    schema.add("patternProperties", patterns.finish());
    schema.add("additionalProperties", "false");
    return schema.finish();
}

std::string referenceRow(const RecordType& record, const Field& field) {
    const std::string alias = field.alias.empty() ? "" : " or `" + std::string(field.alias) + '`';
    const std::string value = defaultValue(record, field);
    const std::string byDefault = value.empty() ? std::string(field.absentMeans) : '`' + value + '`';
    return "| `" + std::string(field.key) + '`' + alias + " | " + field.type->expected() + " | " + byDefault +
           " | " + std::string(field.unit) + " | " + std::string(field.help) + " |\n";
}

} // namespace

std::string levelSchema() {
    JsonText definitions('{', 4);
    for (const RecordType* record : allRecordTypes())
        definitions.add(record->name(), recordSchema(*record));
    JsonText schema('{', 2);
    schema.add("$schema", R"("https://json-schema.org/draft/2020-12/schema")");
    schema.add("title", R"("ferretsim level")");
    schema.add("$ref", R"("#/$defs/level")");
    schema.add("$defs", definitions.finish());
    return schema.finish() + '\n';
}

std::string levelReference() {
    std::string text;
    for (const RecordType* record : allRecordTypes()) {
        text += "\n### Keys of " + std::string(record->title()) + "\n\n";
        text += "| key | value | default | unit | meaning |\n| --- | --- | --- | --- | --- |\n";
        for (const Field& field : record->fields())
            if (!field.isShortcut)
                text += referenceRow(*record, field);
    }
    return text;
}

} // namespace ferretsim
