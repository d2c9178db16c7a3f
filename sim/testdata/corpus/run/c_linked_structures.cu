// Builds a list and a search tree in managed memory, which threads then walk along different paths.
#include <stdio.h>
#include <stdlib.h>

typedef struct Tree {
    int key;
    struct Tree *child[2];
} Tree;

struct Item {
    int value;
    struct Item *next;
};

static void insert(Tree **at, int key) {
    while (*at) at = &(*at)->child[key > (*at)->key];
    cudaMallocManaged(at, sizeof **at);
    **at = Tree{key, {NULL, NULL}};
}

static void release(Tree *tree) {
    if (!tree) return;
    release(tree->child[0]);
    release(tree->child[1]);
    cudaFree(tree);
}

__device__ int sumBelow(const Tree *tree, int limit) {
    if (tree == nullptr) return 0;
    return sumBelow(tree->child[0], limit) + (tree->key < limit ? tree->key + sumBelow(tree->child[1], limit) : 0);
}

__host__ __device__ Item *reverse(Item *head) {
    Item *done = 0;
    while (head) {
        Item *rest = head->next;
        head->next = done, done = head, head = rest;
    }
    return done;
}

__global__ void search(const Tree *root) {
    int key = threadIdx.x * 10, length = 0, path = 0;
    Item trail[8], *head = NULL;
    for (const Tree *at = root; at; at = at->child[key > at->key]) {
        trail[length] = {at->key, head};
        head = &trail[length++];
    }
    for (Item *i = reverse(head); i != NULL; i = i->next) path = path * 100 + i->value;
    printf("key %2d: path %d, sum below %d\n", key, path, sumBelow(root, key));
}

int main(void) {
    Tree *root = NULL;
    Item *list = NULL;
    int keys[] = {45, 22, 71, 13, 38, 59, 84, 31, 66};
    for (int i = 0; i < 9; i++) {
        insert(&root, keys[i]);
        Item *item = (Item *)malloc(sizeof(Item));
        item->value = keys[i];
        item->next = list;
        list = item;
    }
    search<<<1, 10>>>(root);
    cudaDeviceSynchronize();
    for (Item *i = reverse(list), *next; i; i = next) {
        printf("%d%s", i->value, (next = i->next) ? " -> " : "\n");
        free(i);
    }
    release(root);
}
