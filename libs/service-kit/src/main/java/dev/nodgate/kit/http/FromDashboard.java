package dev.nodgate.kit.http;

import jakarta.ws.rs.NameBinding;

/** Marks a resource that answers only calls that the dashboard has vouched for. */
@NameBinding
@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
public @interface FromDashboard {}
