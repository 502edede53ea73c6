package dev.nodgate.system.support;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;

/** Run by {@code scripts/test --all} only, which keeps the usual run under a quarter of an hour on two cores. */
@Retention(RetentionPolicy.RUNTIME)
@Tag("slow")
public @interface Slow {}
