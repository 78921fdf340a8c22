apiVersion: apps/v1
kind: Deployment
metadata:
  name: tiermem
spec:
  template:
    spec:
      containers:
        - name: tiermem
          args: [serve, recall, --listen, "0.0.0.0:8421"]
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 256Mi}
          env:
            - name: TIERMEM_CLASSIFIER_LLM_API_KEY
              valueFrom: {secretKeyRef: {name: tiermem, key: classifier-llm-api-key, optional: true}}
            - name: TIERMEM_LLM_API_KEY # the classifier uses the chat model unless it has one of its own
              valueFrom: {secretKeyRef: {name: tiermem, key: llm-api-key, optional: true}}
