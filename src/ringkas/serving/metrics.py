"""What Prometheus reads at /metrics."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Info, ProcessCollector

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.5, 1, 2.5, 5, 10, 30, 60, 300)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, about: str, label: str) -> Counter:
            return Counter(f"ringkas_{name}", about, [label], registry=registry)

        self.requests = counter("requests", "Requests to /invocations.", "status")
        self.documents = counter("documents", "Documents that were answered.", "language")
        self.refusals = counter("refusals", "Requests and documents that were refused.", "reason")
        self.words = counter("words", "Words at the start of the documents.", "language")
        self.unseen_words = counter("unseen_words", "Those that training text lacked.", "language")
        self.seconds = Histogram(
            "ringkas_request_seconds", "Time to answer.", buckets=_SECONDS, registry=registry
        )
        self.in_flight = Gauge("ringkas_requests_in_flight", "Not yet answered.", registry=registry)
        self.model = Info("ringkas_model", "The model that is served.", registry=registry)
