/* Pointers: a binary search tree in a pool of nodes. */
#include "../kernel.h"

struct node {
    unsigned key;
    struct node *left, *right;
};
static struct node pool[30000];
static int used;

static struct node* insert(struct node* root, unsigned key) {
    if (!root) {
        root = &pool[used++];
        root->key = key;
        root->left = root->right = 0;
    } else if (key < root->key) {
        root->left = insert(root->left, key);
    } else {
        root->right = insert(root->right, key);
    }
    return root;
}

static unsigned depth_sum(const struct node* root, unsigned depth) {
    return root ? depth + depth_sum(root->left, depth + 1) + depth_sum(root->right, depth + 1) : 0;
}

unsigned kernel(void) {
    unsigned seed = 3, total = 0;
    for (int round = 0; round < 6; round++) {
        struct node* root = 0;
        for (used = 0; used < 30000;) root = insert(root, next_random(&seed));
        total += depth_sum(root, 0);
    }
    return total;
}
