apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - postgres.yaml
  - redis.yaml
  - milvus.yaml
  - network.yaml
components:
  - ../../../components/restricted
configMapGenerator:
  # Without it, the etcd inside Milvus keeps every old revision until it is full, and then refuses writes.
  - name: milvus-etcd
    files: [etcd.yaml]
patches:
  # Milvus does not document all the places that it writes to.
  - target: {name: milvus, kind: StatefulSet}
    patch: |-
      - {op: replace, path: /spec/template/spec/containers/0/securityContext/readOnlyRootFilesystem, value: false}
