# Nothing passes unless it is listed. The overlays open the way to the stores.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-all
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: dns
spec:
  podSelector: {}
  policyTypes: [Egress]
  egress:
    - to:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: kube-system}
      ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: clients
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: gateway}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {tiermem-client: "true"}
      ports: [{port: 8420}, {port: 8421}]
---
# Prometheus scrapes, and traces go to a collector.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: monitoring
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: tiermem}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: &monitoring
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports: [{port: 9464}]
  egress:
    - to: *monitoring
      ports: [{port: 4318}]
---
# A policy can't name a host, so this is HTTPS to any public address. Narrow it to your provider's or your proxy's.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: models
spec:
  podSelector:
    matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [gateway, recall, vector, extractor, shop]}]
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
      ports: [{port: 443}]
---
# Between services, a call must be let out of its caller and into its callee. First the callers.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: from-gateway
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: gateway}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [fact, session, recall, vector, extractor, shop]}]
      ports: [{port: 8421}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: from-extractor
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: extractor}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [fact, session]}]
      ports: [{port: 8421}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: from-shop
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: shop}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [fact, session, vector]}]
      ports: [{port: 8421}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: from-vector
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: vector}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/component: fact}
      ports: [{port: 8421}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-fact
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: fact}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [gateway, vector, extractor, shop]}]
      ports: [{port: 8421}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-vector
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: vector}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [gateway, shop]}]
      ports: [{port: 8421}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-session
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: session}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [gateway, extractor, shop]}]
      ports: [{port: 8421}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-recall-extractor-and-shop
spec:
  podSelector:
    matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [recall, extractor, shop]}]
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/component: gateway}
      ports: [{port: 8421}]
