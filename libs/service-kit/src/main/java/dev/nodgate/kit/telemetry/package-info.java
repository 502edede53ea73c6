/** Traces and log lines that follow a request from service to service. */
@NullMarked
package dev.nodgate.kit.telemetry;

import org.jspecify.annotations.NullMarked;
