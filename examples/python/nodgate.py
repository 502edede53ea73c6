"""Nodgate for Python, on the standard library alone. Copy this file into your project.

    gate = Gate("support-7")        # reads NODGATE_URL and NODGATE_TOKEN

    @gate.tool
    def refund(amount_usd): ...     # now raises NotRun unless the gate lets it run
"""

import contextlib
import functools
import http.client
import inspect
import json
import os
import time
import urllib.parse
import uuid


class NotRun(Exception):
    """The tool did not run. The message is meant for the model."""


class Unreachable(NotRun):
    """No usable answer came, which also means no."""


class Gate:
    def __init__(self, agent, run=None, patience=30):
        """Patience is how many seconds a waiting call keeps trying to rejoin a gate that has gone away."""
        self._url = urllib.parse.urlsplit(os.environ["NODGATE_URL"].rstrip("/"))
        self._token = os.environ.get("NODGATE_TOKEN", "")
        self._agent, self._run, self._patience = agent, run, patience

    def tool(self, function):
        """The function's name is the tool, and its arguments are the parameters."""
        if inspect.iscoroutinefunction(function):
            raise TypeError("Gate a plain function, and call it with asyncio.to_thread.")

        @functools.wraps(function)
        def gated(*args, **kwargs):
            bound = inspect.signature(function).bind(*args, **kwargs)
            bound.apply_defaults()
            with self.permit(function.__name__, bound.arguments):
                return function(*args, **kwargs)

        return gated

    @contextlib.contextmanager
    def permit(self, tool, params, **prose):
        """Asks, waits and claims before the block, and reports after it."""
        call = {"agent": self._agent, "run": self._run, "tool": tool, "params": params, **prose}
        answer = self._send("POST", "", call)
        path = f"/{answer['id']}"
        try:
            while answer["status"] == "pending":
                answer = self._through_outage("GET", path + "?wait=25")
        finally:
            if answer["status"] == "pending":
                self._tell("DELETE", path)
        if answer["status"] == "approved":
            answer = self._through_outage("POST", path + "/claim", call, {"Idempotency-Key": str(uuid.uuid4())})
        if answer.get("proceed") is not True:
            raise NotRun(answer.get("message"))
        outcome = "failed"
        try:
            yield
            outcome = "succeeded"
        finally:
            self._tell("POST", path + "/result", {"agent": self._agent, "outcome": outcome})

    def _through_outage(self, *request):
        give_up_at = None
        while True:
            try:
                return self._send(*request)
            except Unreachable:
                give_up_at = give_up_at or time.monotonic() + self._patience
                if time.monotonic() > give_up_at:
                    raise
                time.sleep(0.5)

    def _tell(self, *request):
        # Raising here would say that the tool had not run.
        with contextlib.suppress(NotRun):
            self._send(*request)

    def _send(self, method, path, body=None, headers=None):
        payload = body and json.dumps(body)
        connect = http.client.HTTPSConnection if self._url.scheme == "https" else http.client.HTTPConnection
        try:
            # A policy can delay an answer by up to 60 seconds.
            with contextlib.closing(connect(self._url.netloc, timeout=70)) as connection:
                headers = {"Authorization": f"Bearer {self._token}", **(headers or {})}
                connection.request(method, f"{self._url.path}/v1/actions{path}", payload, headers)
                response = connection.getresponse()
                answer = dict(json.load(response))
        except (OSError, ValueError, TypeError, http.client.HTTPException) as cause:
            raise Unreachable("The gate cannot be reached, so the tool was not run.") from cause
        if response.status == 200 and {"id", "status"} <= answer.keys():
            return answer
        raise (NotRun if 400 <= response.status < 500 else Unreachable)(answer.get("detail", "That was no gate."))
