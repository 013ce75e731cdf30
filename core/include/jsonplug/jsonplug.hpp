#pragma once

#include <jsonplug/config.hpp>
#include <jsonplug/converter.hpp>
#include <jsonplug/files.hpp>
#include <jsonplug/formats.hpp>
#include <jsonplug/patch.hpp>
#include <jsonplug/records.hpp>
#include <jsonplug/rules.hpp>
#include <jsonplug/schema.hpp>
#include <jsonplug/serializer.hpp>
#include <jsonplug/streams.hpp>
#include <jsonplug/value.hpp>
#include <jsonplug/vocabulary.hpp>

#include <jsonplug/detail/describe.hpp>
