FROM node:22-slim AS editor
WORKDIR /src
COPY package.json package-lock.json ./
RUN npm ci --no-audit --no-fund
COPY web web
RUN npm run build

FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
COPY --from=editor /src/static/built static/built
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /warpglass ./cmd/warpglass

# The binary is static, and holds the course and the page.
FROM scratch
COPY --from=build /warpglass /warpglass
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["/warpglass"]
CMD ["serve", "--addr", ":8080"]
