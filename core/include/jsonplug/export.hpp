#pragma once

// Core is built with hidden visibility; this marks what applications link to.
#define JSONPLUG_API __attribute__((visibility("default")))
