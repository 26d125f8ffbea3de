def troubles(client):
    answer = client.get("/health/?strict=true")
    assert answer.status_code == (503 if answer.json()["troubles"] else 200)
    assert client.get("/health/").status_code == 200
    return answer.json()["troubles"]
