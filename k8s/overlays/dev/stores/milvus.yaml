# Standalone, with etcd inside it and its files on one volume.
apiVersion: v1
kind: Service
metadata:
  name: milvus
spec:
  selector: {app.kubernetes.io/component: milvus}
  ports: [{port: 19530}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: milvus
spec:
  serviceName: milvus
  selector:
    matchLabels: {app.kubernetes.io/component: milvus}
  template:
    metadata:
      labels: {app.kubernetes.io/component: milvus}
    spec:
      securityContext: {runAsUser: 999, runAsGroup: 999, fsGroup: 999} # the image's own user
      containers:
        - name: milvus
          image: milvusdb/milvus:v3.0.5
          args: [milvus, run, standalone]
          ports: [{containerPort: 19530}]
          env:
            - {name: DEPLOY_MODE, value: STANDALONE}
            - {name: ETCD_USE_EMBED, value: "true"}
            - {name: ETCD_DATA_DIR, value: /var/lib/milvus/etcd}
            - {name: ETCD_CONFIG_PATH, value: /etc/milvus-etcd/etcd.yaml}
            - {name: COMMON_STORAGETYPE, value: local}
          readinessProbe:
            httpGet: {path: /healthz, port: 9091}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: {cpu: 250m, memory: 2Gi}
          volumeMounts:
            - {name: data, mountPath: /var/lib/milvus}
            - {name: etcd, mountPath: /etc/milvus-etcd, readOnly: true}
      volumes:
        - name: etcd
          configMap: {name: milvus-etcd}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 5Gi}}
