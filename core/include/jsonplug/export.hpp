#pragma once

// Core is built with hidden visibility; this marks what applications link to.
#define JSONPLUG_API __attribute__((visibility("default")))

// Marks data that each program and shared library must have for itself. The dynamic linker would
// otherwise merge that of two unrelated types with one name, even under RTLD_LOCAL.
#define JSONPLUG_LOCAL __attribute__((visibility("hidden")))
