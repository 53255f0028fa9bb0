"""InsightFace Server, through its one call that stores nothing."""

from ._service import Face, Refused, Service


class InsightFaceServer(Service):
    """An InsightFace server's embeddings, with thresholds in its own cosine."""

    version = "1"

    def __init__(
        self,
        url: str | None = None,
        collection_id: str | None = None,
        concurrency: int = 4,
        seconds: float = 60,
        key_variable: str = "INSIGHTFACE_API_KEY",
    ) -> None:
        super().__init__(url, concurrency, seconds, key_variable)
        self.options = {"collection_id": collection_id} if collection_id else {}

    def faces_in(self, file: bytes, kind: str) -> list[Face]:
        upload = {"image": (f"photo.{kind}", file, f"image/{kind}")}
        try:
            found = self.post(
                "/v1/embeddings",
                data=self.options,
                files=upload,
                headers={"Authorization": f"Bearer {self.key}"} if self.key else {},
            )
        except Refused as refusal:
            if refusal.body.get("error", {}).get("code") == "face_not_found":
                return []
            raise
        return [
            Face(each["embedding"], (0, 0, 0, 0)) for each in found["faces"]
        ]  # it picks the face
