package dev.nodgate.example;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.nodgate.client.Gate;

/** Usage: {@code java -jar target/support-agent.jar AMOUNT}. */
public final class SupportAgent {
    public interface Assistant {
        String chat(String message);
    }

    public static final class Payments {
        @Tool("Refund the customer")
        public String refund(int amount_usd) {
            return "Refunded $" + amount_usd;
        }
    }

    /** Stands in for a real model: it calls the tool, then repeats the result. */
    private record ScriptedModel(String amount) implements ChatModel {
        @Override
        public ChatResponse doChat(ChatRequest request) {
            ChatMessage last = request.messages().get(request.messages().size() - 1);
            AiMessage reply = last instanceof ToolExecutionResultMessage result
                    ? AiMessage.from(result.text())
                    : AiMessage.from(ToolExecutionRequest.builder()
                            .id("1")
                            .name("refund")
                            .arguments("{\"amount_usd\": " + amount + "}")
                            .build());
            return ChatResponse.builder().aiMessage(reply).build();
        }
    }

    private SupportAgent() {}

    public static void main(String[] arguments) {
        if (arguments.length != 1
                || !arguments[0].matches("\\d{1,9}")
                || System.getenv().getOrDefault("NODGATE_URL", "").isEmpty()) {
            System.err.println(
                    "Usage: java -jar support-agent.jar AMOUNT (whole dollars), with NODGATE_URL and NODGATE_TOKEN set");
            System.exit(2);
        }
        String agent = System.getenv().getOrDefault("NODGATE_AGENT", "support-7");
        Assistant assistant = AiServices.builder(Assistant.class)
                .chatModel(new ScriptedModel(arguments[0]))
                .tools(new GatedTools(Gate.fromEnvironment(), agent, "ticket-4411").of(new Payments()))
                .toolArgumentsErrorHandler(ToolArgumentsErrorHandler.sendExceptionMessageToLlm())
                .toolExecutionErrorHandler(ToolExecutionErrorHandler.failInvocationUnlessVisibleToLlm())
                .build();
        System.out.println(assistant.chat("I was charged twice."));
    }
}
