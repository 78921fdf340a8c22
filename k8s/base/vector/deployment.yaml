apiVersion: apps/v1
kind: Deployment
metadata:
  name: tiermem
spec:
  template:
    spec:
      containers:
        - name: tiermem
          args: [serve, vector, --listen, "0.0.0.0:8421"]
          resources:
            requests: {cpu: "2", memory: 1280Mi} # the model, and a full TIERMEM_INDEX_CACHE_MB of 512
            limits: {memory: 2Gi}
          env:
            - name: TIERMEM_MILVUS_TOKEN
              valueFrom: {secretKeyRef: {name: tiermem, key: milvus-token, optional: true}}
            - name: TIERMEM_EMBEDDING_API_KEY
              valueFrom: {secretKeyRef: {name: tiermem, key: embedding-api-key, optional: true}}
