#pragma once

// The blocking client. The Asio forms are in <jsonplug/search/async.hpp>.
#include <jsonplug/search/error.hpp>
#include <jsonplug/search/session.hpp>
#include <jsonplug/search/store.hpp>
