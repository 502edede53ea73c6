package dev.nodgate.kit.http;

import jakarta.ws.rs.NameBinding;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a resource that answers only calls that the dashboard has vouched for. */
@NameBinding
@Retention(RetentionPolicy.RUNTIME)
public @interface FromDashboard {}
