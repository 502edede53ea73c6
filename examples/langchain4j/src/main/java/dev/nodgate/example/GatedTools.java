package dev.nodgate.example;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.nodgate.client.Gate;
import dev.nodgate.client.GateException;
import dev.nodgate.client.ToolCall;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;

/** Puts each of an object's {@link Tool} methods behind the gate. Copy this class. */
public record GatedTools(Gate gate, String agent, String run) {
    public Map<ToolSpecification, ToolExecutor> of(Object tools) {
        var gated = new HashMap<ToolSpecification, ToolExecutor>();
        for (Method method : tools.getClass().getDeclaredMethods()) {
            if (!method.isAnnotationPresent(Tool.class)) continue;
            ToolExecutor real = DefaultToolExecutor.builder()
                    .object(tools)
                    .originalMethod(method)
                    .methodToInvoke(method)
                    // So that a tool that throws is reported as failed.
                    .propagateToolExecutionExceptions(true)
                    .build();
            gated.put(
                    ToolSpecifications.toolSpecificationFrom(method),
                    (request, memoryId) -> execute(real, request, memoryId));
        }
        return gated;
    }

    private String execute(ToolExecutor real, ToolExecutionRequest request, Object memoryId) {
        ToolCall call =
                ToolCall.ofJson(agent, request.name(), request.arguments()).run(run);
        try {
            return gate.runAsApproved(call, approved -> {
                String result = real.execute(
                        request.toBuilder().arguments(approved.paramsJson()).build(), memoryId);
                return approved.wasEdited()
                        ? result + " (The approver changed the arguments to " + approved.paramsJson() + ".)"
                        : result;
            });
        } catch (GateException refusal) {
            return "Not run. " + refusal.getMessage();
        }
    }
}
